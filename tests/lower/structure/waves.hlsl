// A wave operation before a break sees only the lanes that leave in the same iteration.
// RUN: %hlsl-compute -O0 | %compile - --reflect=%t.json --target-env=vulkan1.1
// RUN: %pipeline vkrun %t keys=1,3,1,2 | FileCheck %s
// RUN: %hlsl-compute -O2 | %compile - --reflect=%t.json
// RUN: %pipeline vkrun %t keys=1,3,1,2 | FileCheck %s
// CHECK: results: 42 43 42 42 {{0}}
// Debug info changes nothing of that.
// DEFINE: %{debug} = %hlsl-compute -O0 -debug-info-kind=standalone | %dis - --reflect=%t.json
// RUN: %{debug} | FileCheck %s --check-prefix=LINE
// RUN: %pipeline vkrun %t keys=1,3,1,2 | FileCheck %s
// RUN: %{debug} --spirv-debug-info-version=nonsemantic-shader-100 | grep DebugLexicalBlock
// RUN: %pipeline vkrun %t keys=1,3,1,2 | FileCheck %s
StructuredBuffer<uint> keys : register(t0);
RWStructuredBuffer<uint> results : register(u1);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint sum = 0;
  for (uint round = 0; round < 8; round++) {
    // LINE: OpLine %{{.*}} [[#@LINE+1]]
    if (keys[t] == round) {
      sum = WaveActiveSum(keys[t]);
      break;
    }
  }
  results[t] = 10 * WaveActiveCountBits(true) + sum;
}
