// The MLIR text of a module is valid to MLIR, and gives the same SPIR-V as the module itself.
// DEFINE: %{check} = -o %t.bc && %spry --emit=mlir %t.bc -o %t.mlir && mlir-opt %t.mlir -o %t.out \
// DEFINE:   && %spry %t.bc -o %t.direct.spv && %compile %t.mlir && cmp %t.direct.spv %t.spv
// RUN: %opencl -O0 -g -cl-kernel-arg-info %s %{check}
// RUN: %opencl -O2 -g -fno-discard-value-names %s %{check}
// RUN: %opencl -O2 -cl-fast-relaxed-math %s %{check}
// RUN: FileCheck %s < %t.mlir

// What MLIR's own importer makes of it runs too.
// RUN: %opencl -O2 -g %s -o - | mlir-translate --import-llvm --mlir-print-debuginfo | %run -

// CHECK: llvm.func {{.*}}spir_kernelcc @test(
// CHECK-SAME: reqd_work_group_size = array<i32: 1, 1, 1>
// CHECK-SAME: kernel_arg_type = ["uint*", "uint*"]
// EXPECT: 14 42 3 5

typedef struct Node {
    constant struct Node *next;
    uint value;
} Node;
typedef enum { LOW = 1, HIGH = 2 } Level;

constant uint weights[2][2] = {{1, 2}, {3, 4}};
constant Node last = {0, 2};
constant Node nodes[2] = {{&last, 40}, {0, 7}};

static uint square(uint x) {
    uint product = x * x;
    return product;
}

// Both blocks and both variables are at one place, so MLIR's attributes cannot tell them apart.
#define TWICE(sum, a, b) { uint part = square(a); sum += part; } { uint part = square(b); sum += part; }

__attribute__((reqd_work_group_size(1, 1, 1))) kernel void test(global uint *out, global uint *in) {
    uint sum = in[0];
    TWICE(sum, in[1], in[2]);
    out[0] = sum;
    out[1] = 0;
#pragma nounroll
    for (constant Node *node = &nodes[in[0] - 1]; node; node = node->next)
        out[1] += node->value;
    uint unused = in[3] + in[4];
    Level level = in[0];
    switch (level) {
    case LOW:
        out[2] = weights[level][0];
        break;
    case HIGH:
        out[5] = clz(in[1]);
    }
    out[3] = (uint)(((float4)(1, 2, 3, 4) * (float)in[1] + 1.0f).y);
}
