// HLSL's functions that clang turns into llvm.spv.* intrinsics, on values that it cannot fold.
// REQUIRES: vulkan
// DEFINE: %{run} = %compile - --reflect=%t.json && %pipeline vkrun %t \
// DEFINE:   words=0,0x50,-0x50,0x01FF0203,0x3C00C000 reals=3.,4.,0.,-0.25 | FileCheck %s
// RUN: %hlsl-compute -O0 | %{run}
// RUN: %hlsl-compute -O2 | %{run}
StructuredBuffer<int> words;
StructuredBuffer<float> reals;
RWStructuredBuffer<int> found;
RWStructuredBuffer<float> measured;

static uint found_count, measured_count;
void show(int value) { found[found_count++] = value; }
void show(float3 value) {
  for (int i = 0; i < 3; i++)
    measured[measured_count++] = value[i];
}

[numthreads(1, 1, 1)] void main() {
  int zero = words[0], positive = words[1], negative = words[2];
  // CHECK: found: -1 4 4 36 -1
  show(firstbitlow(zero));
  show(firstbitlow(positive));
  show(firstbitlow(int64_t(negative)));
  show(firstbitlow(uint64_t(positive) << 32));
  show(firstbitlow(uint64_t(zero)));
  // CHECK-SAME: {{^}} -1 6 6 31 38 6 63 6 -1
  show(firstbithigh(zero));
  show(firstbithigh(positive));
  show(firstbithigh(negative));
  show(firstbithigh(uint(negative)));
  show(firstbithigh(int64_t(negative) << 32));
  show(firstbithigh(int64_t(negative)));
  show(firstbithigh(uint64_t(int64_t(negative))));
  show(firstbithigh(uint64_t(positive)));
  show(firstbithigh(int64_t(zero - 1)));
  // CHECK-SAME: {{^}} 0 -1 1 -1
  show(sign(zero));
  show(sign(int64_t(negative)));
  show(sign(reals[0]));
  show(sign(reals[3]));
  // CHECK-SAME: {{^}} 95 65119
  show(__builtin_hlsl_dot4add_i8packed(uint(words[3]), uint(words[3]), positive));
  show(dot4add_u8packed(words[3], words[3], positive));

  float3 v = float3(reals[0], reals[1], reals[2]), up = float3(0, reals[0] - 2, 0);
  // CHECK: measured: 0.60 0.80 0 0 0 3.00 3.00 -4.00 0 0.80 -0.60 0
  show(normalize(v));
  show(cross(v, up));
  show(reflect(v, up));
  show(__builtin_spirv_refract(normalize(v) * float3(1, -1, 1), up, reals[1] / 3));
  // CHECK-SAME: {{^}} 5.00 4.24 25.00 0.75 1.00 0 -2.00 1.00 -1.00
  show(float3(length(v), distance(v, up), dot(v, v)));
  show(float3(frac(reals[3]), saturate(reals[0]), saturate(reals[3])));
  show(float3(f16tof32(uint(words[4])), f16tof32(uint(words[4]) >> 16), __builtin_spirv_faceforward(up, v, up).y));
}
