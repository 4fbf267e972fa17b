// A compute shader's quads are squares, or runs of four if its work-group is one row.
// REQUIRES: new-validator
// DEFINE: %{run} = %compile - --spirv-ext=+all --reflect=%t.json && %pipeline vkrun %t | sed 's/\.00//g'
// RUN: %hlsl-compute -O0 -DSIZE=4,2,1 | %{run} | FileCheck %s --check-prefix=SQUARES
// RUN: grep computeDerivativeGroupQuads %t.json
// RUN: %hlsl-compute -O2 -DSIZE=8,1,1 | %{run} | FileCheck %s --check-prefix=ROW
// RUN: grep computeDerivativeGroupLinear %t.json
// SQUARES: across: 1 1 5 5 9 9 13 13 0
// SQUARES: down: 16 24 32 40 16 24 32 40 0
// ROW: across: 1 1 5 5 9 9 13 13 0
// ROW: down: 4 8 4 8 20 24 20 24 0

// RUN: %hlsl-compute -DSIZE=8,1,1 | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=EXTENSION
// EXTENSION: error: in a compute shader, a derivative needs SPV_KHR_compute_shader_derivatives
// RUN: %hlsl-compute -DSIZE=3,2,1 | not %spry - --spirv-ext=+all -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SIZE
// SIZE: error: a derivative needs quads, and the work-group of 'main' does not divide into them
// RUN: %hlsl-vertex -DSIZE=4,1,1 | not %spry - --spirv-ext=+all -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STAGE
// STAGE: error: a derivative needs a fragment or compute shader, and 'vs_main' is neither

// The IR may choose for itself.
// RUN: (%hlsl-compute -O2 -DSIZE=4,2,1; echo '!spirv.ExecutionMode = !{!{ptr @main, i32 5290}}') \
// RUN:   | %{run} | FileCheck %s --check-prefix=ROW
RWStructuredBuffer<float> across : register(u0);
RWStructuredBuffer<float> down : register(u1);

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
[numthreads(SIZE)] void main(uint index : SV_GroupIndex) {
  float square = index * index;
  across[index] = ddx_fine(square);
  down[index] = ddy_fine(square);
}
#else
float4 vs_main(float x : X) : SV_Position { return ddx(x); }
#endif
