// Applies the library to a file of records, on a device that is as imprecise as Vulkan allows.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t apply(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);

// The furthest float within so many ulp, on either side.
static float loose_float(double exact, double ulp) {
    if (!isnormal((float)exact))
        return (float)exact;
    double error = ldexp(ulp, ilogb(exact) - 23);
    if (fabs(exact) == ldexp(1, ilogb(exact)))
        error /= 2;
    float result = (float)(rand() % 2 ? exact + error : exact - error);
    return fabs(result - exact) > error ? nextafterf(result, (float)exact) : result;
}

static double loose_double(double exact, double ulp) {
    return exact * (1 + (rand() % 2 ? ulp : -ulp) * 0x1p-23);
}

float divide_float(float a, float b) {
    return fabsf(b) >= 0x1p-126f && fabsf(b) <= 0x1p126f ? loose_float((double)a / b, 2.5) : NAN;
}

double divide_double(double a, double b) {
    return fabs(b) >= 0x1p-1022 && fabs(b) <= 0x1p1022 ? loose_double(a / b, 2.5) : NAN;
}

float rsqrt_f32(float x) {
    return x > 0 && isnormal(x) ? loose_float(1 / sqrt(x), 2) : 42;
}

double rsqrt_f64(double x) {
    return x > 0 && isnormal(x) ? loose_double(1 / sqrt(x), 2) : 42;
}

int main(int, char **argv) {
    FILE *in = fopen(argv[1], "rb"), *out = fopen(argv[1], "r+b");
    uint64_t w[6];
    while (fread(w, sizeof w, 1, in)) {
        w[0] = apply(w[0], w[1], w[2], w[3], w[4], w[5]);
        fwrite(w, sizeof w, 1, out);
    }
    return fclose(out);
}
