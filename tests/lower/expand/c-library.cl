// clang 22 turns this kernel's loops and quotient into calls to the C library.
// RUN: %opencl -cl-std=CL1.2 -O2 -cl-fast-relaxed-math -w -S %s -o %t.ll
// RUN: grep -c -E '^declare.*@(strlen|wcslen|memcmp|tanf)\(' %t.ll | grep -x 4
// RUN: %run %t.ll && spirv-dis %t.spv | not grep " Import"
// KERNEL: test i32[6] i8[8]=7,8,9,0,7,8,-1,0 f32=0.5 i32=3
// EXPECT: 3 3 -1 0 1 546
kernel void test(global int *out, global char *in, float angle, int three) {
    char bytes[8];
    int words[8];
    for (int i = 0; i < 8; i++)
        words[i] = bytes[i] = in[i];
    char *byte = bytes;
    while (*byte)
        byte++;
    out[0] = byte - bytes;
    int *word = words;
    while (*word)
        word++;
    out[1] = word - words;
    out[2] = clamp(__builtin_memcmp(bytes, bytes + 4, three), -1, 1);
    out[3] = __builtin_memcmp(bytes, bytes + 4, three - 1);
    out[4] = __builtin_memcmp(bytes + 4, bytes, three) > 0;
    out[5] = 1000 * (__builtin_sinf(angle) / __builtin_cosf(angle));
}
