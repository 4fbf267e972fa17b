// Draws a Julia set on a triangle that covers the target. picture.py runs it.
struct Varyings {
  float4 position : SV_Position;
  float2 place : PLACE;
};

Varyings vs_main(float2 corner : POSITION) {
  Varyings output = {float4(corner, 0, 1), corner * float2(1.6, 0.9)};
  return output;
}

float4 ps_main(Varyings input) : SV_Target {
  float2 z = input.place;
  for (int i = 0; i < 300; i++) {
    z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + float2(-0.8, 0.156);
    if (dot(z, z) > 256) {
      float age = sqrt(max(i + 2 - log2(log2(dot(z, z))), 0.0) / 300);
      return float4(saturate(age * 4) * (0.5 - 0.5 * cos(age * 7 + float3(0, 0.6, 1.4))), 1);
    }
  }
  return float4(0, 0, 0, 1);
}
