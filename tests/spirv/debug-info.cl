// Lines, scopes, inlining, types and variables in both formats, with the same results as without.
// RUN: %opencl -g -O0 %s -o %t.O0.bc
// RUN: %opencl -g -O2 %s -o %t.O2.bc
// RUN: %run %t.O0.bc
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=BOTH,OPENCL
// RUN: %dis %t.O0.bc --spirv-debug-info-version=nonsemantic-shader-100 \
// RUN:   | FileCheck %s --check-prefixes=BOTH,SHADER
// RUN: %run %t.O2.bc
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=INLINED
// RUN: %dis %t.O2.bc --spirv-debug-info-version=nonsemantic-shader-100 | FileCheck %s --check-prefix=INLINED
// RUN: %dis %t.O0.bc --strip-debug | not grep -E 'Debug|OpLine'
// EXPECT: 28

// OPENCL: OpExtInstImport "OpenCL.DebugInfo.100"
// SHADER: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// BOTH-DAG: [[FILE:%[0-9]+]] = OpString "{{.*}}debug-info.cl"
// BOTH-DAG: [[NODE:%[0-9]+]] = OpString "Node"
// BOTH-DAG: [[NEXT:%[0-9]+]] = OpString "next"
// BOTH-DAG: [[SUM:%[0-9]+]] = OpString "sum"
// BOTH-DAG: [[WEIGHTS:%[0-9]+]] = OpString "weights"
// BOTH-DAG: [[POINT:%[0-9]+]] = OpString "Point"
// BOTH-DAG: DebugTypeComposite [[NODE]]
// BOTH-DAG: DebugTypeComposite [[POINT]]
// BOTH-DAG: DebugTypeMember [[NEXT]]
// BOTH-DAG: DebugTypeVector
// BOTH-DAG: DebugTypeEnum
// BOTH-DAG: DebugLexicalBlock
// BOTH-DAG: [[VARIABLE:%[0-9]+]] = {{.*}} DebugLocalVariable [[SUM]]
// BOTH-DAG: DebugGlobalVariable [[WEIGHTS]] {{.*}} %weights
// SHADER: DebugFunctionDefinition
// BOTH: DebugDeclare [[VARIABLE]]
// INLINED: DebugInlinedAt
// INLINED: DebugValue

struct Node {
    const struct Node *next;
    int value;
};
typedef struct {
    int2 at;
} Point;
enum Side { LEFT = -1, RIGHT = 1 };
constant int weights[2] = {3, 4};

static int total(const struct Node *node) {
    int sum = 0;
    for (; node; node = node->next) {
        int weight = weights[node->value & 1];
        // OPENCL: OpLine [[FILE]] [[#@LINE+2]] 13
        // SHADER: DebugLine {{%[0-9]+}} %uint_[[#@LINE+1]] %uint_[[#@LINE+1]] %uint_13
        sum += weight * node->value;
    }
    return sum;
}

kernel void test(global int *out, global int *in) {
    enum Side side = RIGHT;
    Point point = {(int2)(in[3], in[2] + side)};
    struct Node last = {0, point.at.x}, first = {&last, point.at.y};
    out[0] = total(&first) + 4;
}
