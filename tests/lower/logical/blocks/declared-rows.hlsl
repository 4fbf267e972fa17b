// HLSL packs members into the last row of an array or struct, which Vulkan does not allow.
// DEFINE: %{check} = %compile %t.ll --reflect=%t.json \
// DEFINE:   && spirv-cross --vulkan-semantics %t.spv | FileCheck %s --check-prefix=GLSL \
// DEFINE:   && FileCheck %s --check-prefix=JSON < %t.json \
// DEFINE:   && %pipeline vkrun %t Scene=$(seq -s, 100 139) results=1,0,0,0,0,0 | FileCheck %s
// RUN: %hlsl-compute -O0 > %t.ll && %{check}
// RUN: %hlsl-compute -O2 > %t.ll && %{check}
struct Light { int4 colour; int2 centre; };
cbuffer Scene : register(b0) {
  int fixed[2];    // words 0 and 4
  int gain;        // 5
  int weights[2];  // 8, 12
  int bias;        // 13
  Light lights[2]; // 16, 24
  int count;       // 30
  int4 last;       // 32
};
RWStructuredBuffer<int> results : register(u1);

[numthreads(1, 1, 1)]
void main() {
  int one = results[0];
  results[0] = fixed[1] * 1000 + gain;
  results[1] = weights[one];
  results[2] = bias;
  results[3] = lights[one].centre.y;
  results[4] = count;
  results[5] = last.y;
}

// CHECK: results: 104105 112 113 129 130 133

// GLSL:      uniform Scene
// GLSL-NEXT: {
// GLSL-NEXT:   uint fixed_0;
// GLSL-NEXT:   uint fixed_1;
// GLSL-NEXT:   uint gain;
// GLSL-NEXT:   uvec4 weights[2];
// GLSL-NEXT:   Light lights[2];
// GLSL-NEXT:   uvec4 last;
// GLSL-NOT: if (

// JSON: {"name": "weights", "offset": 32, "size": 20, "count": 2, "stride": 16, "type": "integer", "bits": 32, "components": 1},
// JSON-NEXT: {"name": "bias", "offset": 52,
