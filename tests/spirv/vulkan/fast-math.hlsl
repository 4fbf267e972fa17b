// What clang's flags allow is left to the driver: nothing is precise, and a power is one instruction.
// DEFINE: %{run} = %pipeline vkrun %t given=2.,3.,-2.,0.5
// RUN: %hlsl-compute -O0 | %dis - --reflect=%t.json | FileCheck %s --implicit-check-not={NoContraction,OpSelect,'OpExtInst %%'}
// RUN: %{run} | FileCheck %s --check-prefix=VALUES
// RUN: %hlsl-compute -O2 | %dis - --reflect=%t.json | FileCheck %s --implicit-check-not={NoContraction,OpSelect,'OpExtInst %%'}
// RUN: %{run} | FileCheck %s --check-prefix=VALUES
// CHECK: OpExtInst {{.*}} Pow
// CHECK: OpExtInst {{.*}} Atan2
// VALUES: results: 8.00 2.16 -8.00 0.25 9.50 0

// RUN: %hlsl-compute -O2 | %dis - --spirv-fp-contract=off | FileCheck %s --check-prefix=OFF
// OFF: NoContraction
StructuredBuffer<float> given : register(t0);
RWStructuredBuffer<float> results : register(u1);

[numthreads(1, 1, 1)] void main(uint index : SV_GroupIndex) {
  results[0] = pow(given[0], given[1]);
  results[1] = atan2(given[1], given[2]);
  results[2] = pow(given[2], 3.0);
  results[3] = pow(given[2], -2.0);
  results[4] = (given[0] + index) * given[1] + given[3] + uint(given[1]);
}
