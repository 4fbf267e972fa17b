// A driver may drop a conversion to a float and back, unless it is told not to.
// RUN: %opencl -O2 %s -o - | %run --target-env=vulkan1.3 -
// KERNEL: there_and_back i32[2] i32[2]=16777217,16777219
// EXPECT: 16777216 16777220
kernel void there_and_back(global int *out, global const int *in) {
    out[0] = (int)(float)in[0];
    out[1] = (uint)(float)(uint)in[1];
}
