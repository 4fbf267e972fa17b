// spirv-cross makes GLSL of buffers of structs and arrays, of which only some members are used.
// DEFINE: %{check} = %compile %t.ll --reflect=%t.json \
// DEFINE:   && spirv-cross --vulkan-semantics %t.spv | FileCheck %s --check-prefix=GLSL \
// DEFINE:   && grep '"features": \[\]' %t.json \
// DEFINE:   && %pipeline vkrun %t Scene=$(seq -s, 100 163) push=1,2,30,40,50 pairs=$(seq -s, 8) \
// DEFINE:      rows=$(seq -s, 24) packed=$(seq -s, 16) results=0,0,0,0 | FileCheck %s
// RUN: %hlsl-compute -O0 > %t.ll && %{check}
// RUN: FileCheck %s --check-prefix=UNUSED < %t.json
// RUN: %hlsl-compute -O2 > %t.ll && %{check}
// RUN: %hlsl-compute -O2 -debug-info-kind=standalone | %dis - --reflect=%t.json \
// RUN:   | FileCheck %s --check-prefix=NAMES
// RUN: grep '"name": "table", "offset": 8' %t.json
struct Pair { int first, second; };
struct Row { int id; int cells[4]; Pair ends[2]; float unused[3]; };
struct Packed { int4 wide; int narrow; };
struct Light { int4 colour; int2 centre; int radius; };
cbuffer Scene : register(b0) {
  float4x4 view;   // word 0
  int3 eye;        // 16
  float spare;     // 19
  int weights[2];  // 20, 24
  Light lights[2]; // 28, 36
  int2 grid[2][2]; // 44, 48, 52, 56
  int4 order;      // 60
};
struct Push { int one, two; int table[3]; };
[[vk::push_constant]] Push push;
RWStructuredBuffer<Pair> pairs : register(u1);
RWStructuredBuffer<Row> rows : register(u2);
RWStructuredBuffer<Packed> packed : register(u3);
RWStructuredBuffer<int> results : register(u4);

[numthreads(1, 1, 1)]
void main() {
  int one = push.one, two = push.two;
  pairs[one].first = push.table[two];
  pairs[3] = pairs[two];
  rows[one].cells[two] = eye.y;
  rows[0].cells[two - one] = rows[one].ends[one].second;
  if (two > one)
    rows[one].id = -1;
  else
    rows[one].cells[0] = -2;
  packed[0].narrow = packed[one].wide.z;
  results[0] = weights[one] + weights[one - 1];
  results[1] = lights[one].centre.y;
  results[2] = grid[one][two - one].x;
  results[3] = order[two];
}

// CHECK: pairs: 1 2 50 4 5 6 5 6
// CHECK: rows: 1 2 21 4 5 6 7 8 9 10 11 12 -1 14 15 117 17 18 19 20 21 22 23 24
// CHECK: packed: 1 2 3 4 8 6 7 8 9 10 11 12 13 14 15 16
// CHECK: results: 244 141 156 162

// GLSL:      struct Row
// GLSL-NEXT: {
// GLSL-NEXT:   uint _m0;
// GLSL-NEXT:   uint _m1[4];
// GLSL-NEXT:   Pair{{.*}} _m2[2];
// GLSL-NEXT:   float _m3[3];
// GLSL:      uniform Scene
// GLSL-NEXT: {
// GLSL-NEXT:   vec4 {{view|_m0}}[4];
// GLSL-NEXT:   uvec3 eye;
// GLSL-NEXT:   float {{spare|_m2}};
// GLSL-NEXT:   uint weights[2];
// GLSL-NEXT:   Light lights[2];
// GLSL-NEXT:   uvec2 grid[2][2];
// GLSL-NEXT:   uvec4 order;

// UNUSED: {"name": "spare", "offset": 76, "size": 4, "type": "float",
// UNUSED: {"name": "weights", "offset": 80, "size": 20, "count": 2, "stride": 16, "type": "integer",
// UNUSED: {"name": "grid", "offset": 176, "size": 56, "count": 2, "stride": 32, "type": "array", "members": [
// UNUSED-NEXT: {"name": "", "offset": 0, "size": 24, "count": 2, "stride": 16, "type": "integer", "bits": 32, "components": 2}]},

// NAMES-DAG: OpMemberName %Row 1 "cells"
// NAMES-DAG: OpMemberName %Row 3 "unused"
// NAMES-DAG: OpMemberName %Pair 1 "second"
// NAMES-DAG: OpMemberName %push_0 2 "table"
