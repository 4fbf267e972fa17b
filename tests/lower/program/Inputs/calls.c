#include <stddef.h>
_Noreturn void abort(void);
typedef struct {
    unsigned a, b[5];
} Big;
static const unsigned tab[] = {3, 1, 4, 1, 5, 9, 2, 6};
__attribute__((noinline)) static unsigned *find(unsigned *p, unsigned *e, unsigned x) {
    for (; p != e; p++)
        if (*p == x)
            return p;
    return NULL;
}
__attribute__((noinline)) static unsigned dot(const unsigned *a, const unsigned *b, int n) {
    unsigned s = 0;
    while (n--)
        s += *a++ * *b++;
    return s;
}
__attribute__((noinline)) static Big twice(Big x) {
    x.a *= 2;
    x.b[3] += x.a;
    return x;
}
__attribute__((noinline)) static void swap(unsigned *a, unsigned *b) {
    unsigned t = *a;
    *a = *b;
    *b = t;
}
void test(unsigned *out, unsigned *in) {
    unsigned own[8];
    for (int i = 0; i < 8; i++)
        own[i] = in[7 - i];
    if (!in[0])
        abort();
    out[0] = find(in, in + 20, 9) - in;
    out[1] = find(own, own + 8, 3) - own;
    out[2] = !find(own, own + 8, 99);
    out[3] = dot(tab, in, 8) + dot(own, in, 8);
    *(Big *)(out + 4) = twice(*(Big *)in);
    swap(own, out + 1);
    out[10] = own[0];
}
// EXPECT: 8 8 1 282 2 2 3 4 7 6 5 0
