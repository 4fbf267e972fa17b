// What compilers call, and the C library by its other names.
// RUN: %opencl -O0 -fno-builtin %s -o - | %run - --entry=test
// RUN: spirv-dis %t.spv | not grep Import$
// EXPECT: 7 22 0x7F800000 0xFF800000 3 2 0x7F800000 0 1 0x7F800000
// EXPECT: 14 2 4 8 28 3 5 1 8 2 3 0x7070707 0x61626261 2 1 0 1

float2 __mulsc3(float, float, float, float), __divsc3(float, float, float, float);
ulong __udivdi3(ulong, ulong), __umoddi3(ulong, ulong);
int __popcountdi2(ulong), __nv_clz(int), __nv_ffs(int), __nv_isnanf(float);
float __floatdisf(long), __nv_cbrtf(float), __ocml_hypot_f32(float, float), __exp2f_finite(float);
float remainderf(float, float), frexpf(float, private int *);
private void *memset(private void *, int, ulong), *memmove(private void *, private void *, ulong);
private char *memchr(private char *, int, ulong);
int strcmp(private char *, private char *);

kernel void test(global int *out, global int *in) {
    float unit = in[0], infinity = INFINITY * unit, nan = NAN * unit;
    vstore2(convert_int2(__mulsc3(3 * unit, 2, 5, 4)), 0, out);
    vstore2(as_int2(__mulsc3(infinity, nan, 1, -1)), 1, out);
    vstore2(convert_int2_rte(__divsc3(7e30f * unit, 22e30f, 5e30f, 4e30f)), 2, out);
    out[6] = as_int(__divsc3(unit, 1, 0, 0).x);
    out[7] = as_int(__divsc3(unit, 1, infinity, nan).x);
    out[8] = __divsc3(nan, nan, unit, 1).x != __divsc3(nan, nan, unit, 1).x;
    out[9] = as_int(__divsc3(infinity, nan, unit, 1).x);
    out += 10;

    *out++ = __udivdi3(100 * in[0], 7);
    *out++ = __umoddi3(100 * in[0], 7);
    *out++ = __popcountdi2(0xF00000000ul * in[0]);
    *out++ = __floatdisf(in[7]);
    *out++ = __nv_clz(in[7]);
    *out++ = rint(__nv_cbrtf(27 * unit));
    *out++ = rint(__ocml_hypot_f32(3 * unit, 4));
    *out++ = __nv_isnanf(nan);
    *out++ = rint(__exp2f_finite(3 * unit));
    *out++ = -remainderf(6 * unit, 4);
    *out++ = __nv_ffs(in[3]);

    int word;
    memset(&word, 7, 4 * in[0]);
    *out++ = word;
    char text[] = {'a', 'b', 'a', 'a', 0}, same[] = {'a', 'b', 'b', 'a', 0};
    memmove(text + 1, text, in[1]);
    memmove(text + 1, text + 2, in[0]);
    *out++ = as_int(vload4(0, text));
    frexpf(3 * unit, &word);
    *out++ = word;
    *out++ = memchr(text, 'b', 4) - text;
    *out++ = strcmp(text, same);
    *out++ = !memchr(text, 'z', 4);
}
