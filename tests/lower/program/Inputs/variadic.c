#include <stdarg.h>
struct S {
    long long a, b, c;
};
struct P {
    float x, y;
    int z;
};
static unsigned vsum(const char *f, va_list l) {
    unsigned s = 0;
    for (; *f; f++) {
        s *= 3;
        if (*f == 'i')
            s += va_arg(l, int);
        else if (*f == 'd')
            s += (int)va_arg(l, double);
        else if (*f == 'l')
            s += va_arg(l, long long) >> 32;
        else if (*f == 'p')
            s += *va_arg(l, unsigned *);
        else if (*f == 'P') {
            struct P p = va_arg(l, struct P);
            s += p.x + 2 * p.y + p.z;
        } else {
            struct S t = va_arg(l, struct S);
            s += t.a + 2 * t.b + 3 * t.c;
        }
    }
    return s;
}
__attribute__((noinline)) unsigned sum(const char *f, ...) {
    va_list l, m;
    va_start(l, f);
    va_copy(m, l);
    unsigned r = vsum(f, l) + vsum("i", m);
    va_end(l);
    va_end(m);
    return r;
}
unsigned (*volatile fp)(const char *, ...) = sum;
void test(unsigned *out, unsigned *in) {
    struct S s = {in[0], in[1], in[2]};
    struct P p = {in[3], in[4], in[5]};
    out[0] = sum("idl", in[1], (double)in[2], (long long)in[3] << 32);
    out[1] = sum("iSiPp", in[0], s, 5, p, in + 7);
    out[2] =
        fp("iiiiiiiidddddddddd", 1, 2, 3, 4, 5, 6, 7, 8, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.);
}
// EXPECT: 33 573 290329166 0 0 0 0 0 0 0 0 0
