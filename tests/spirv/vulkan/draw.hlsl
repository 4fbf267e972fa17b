// A draw with interpolation, a flat integer, a derivative, discard and two targets.
// DEFINE: %{env} =
// DEFINE: %{check} = \
// DEFINE:   %hlsl-vertex -O0 | %compile - %{env} --reflect=%t.vs.json && mv %t.spv %t.vs.spv && \
// DEFINE:   %hlsl-pixel -O2 | %compile - %{env} --reflect=%t.json
// DEFINE: %{draw} = %t.vs %t POSITION0=-1.,-1.,3.,-1.,-1.,3. TEXCOORD0=0.,2.,0.
// REDEFINE: %{env} = --target-env=vulkan1.1
// RUN: %{check} && %pipeline vkrun %{draw} | FileCheck %s
// REDEFINE: %{env} = --target-env=vulkan1.2
// RUN: %{check}
// REDEFINE: %{env} = --target-env=vulkan1.3
// RUN: %{check} && %pipeline vkrun %{draw} | FileCheck %s
// CHECK: SV_Target0: 0.25 0.50 7.00 1.00 0.75 0.50 7.00 1.00 0.25 0.50 7.00 1.00 0 0 0 0
// CHECK: SV_Target1: 0.50 0.50 2.00 2.00 1.50 0.50 2.00 2.00 0.50 1.50 2.00 2.00 0 0 0 0
struct Varyings {
  float4 position : SV_Position;
  float u : U;
  int id : ID;
};
struct Targets {
  float4 first : SV_Target0;
  float4 second : SV_Target1;
};

Varyings vs_main(float2 position : POSITION, float u : TEXCOORD) {
  Varyings output = {float4(position, 0, 1), u, 7};
  return output;
}

Targets ps_main(Varyings input) {
  Targets targets = {float4(input.u, ddx(input.u), input.id, 1), float4(input.position.xy, 2, 2)};
  clip(2.5 - input.position.x - input.position.y);
  return targets;
}
