// clang gives a matrix parameter one location, and the next parameter the next.
// DEFINE: %{level} = -O0
// DEFINE: %{check} = \
// DEFINE:   %hlsl-vertex %{level} | %compile - --reflect=%t.vs.json && mv %t.spv %t.vs.spv && \
// DEFINE:   %hlsl-pixel %{level} | %compile - --reflect=%t.json && \
// DEFINE:   %pipeline vkrun %t.vs %t CORNER0=-1.,-1.,3.,-1.,-1.,3. \
// DEFINE:     LARGE0=$(seq -s., 48). SMALL0=$(seq -s., 101 127). | FileCheck %s
// RUN: %{check}
// REDEFINE: %{level} = -O2
// RUN: %{check}
// CHECK: SV_Target0: 16.00 109.00 1.00 105.00 16.00
struct Varyings {
  float4 position : SV_Position;
  int4 numbers : NUMBERS;
};

Varyings vs_main(matrix<float, 4, 4> large : LARGE, matrix<float, 3, 3> small : SMALL, float2 corner : CORNER) {
  Varyings output = {float4(corner, 0, 1), int4(large[3][3], small[2][2], large[0][0], small[1][1])};
  return output;
}

float4 ps_main(Varyings input) : SV_Target { return input.numbers; }
