// clang's driver finds Spry under the name of llvm-spirv.
// RUN: rm -rf %t && mkdir %t && ln -s %spry %t/llvm-spirv
// RUN: PATH=%t:$PATH clang-14 --target=spirv64 -c %s -o %t/kernel.spv
// RUN: spirv-val %t/kernel.spv
// RUN: clrun %t/kernel.spv %s
// EXPECT: 9
kernel void test(global uint *out, global uint *in) {
    out[get_global_id(0)] = max(in[8], in[2]);
}
