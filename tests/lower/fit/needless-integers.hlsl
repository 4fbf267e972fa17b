// HLSL with only 32-bit types needs no others, whatever the optimiser makes of it.
// DEFINE: %{check} = %compile %t.ll --reflect=%t.json && grep '"features": \[\]' %t.json \
// DEFINE:   && spirv-cross --vulkan-semantics %t.spv > %t.glsl \
// DEFINE:   && %pipeline vkrun %t data=3,1,4,1,5,9,2,6 pairs=1,2,3,4 | FileCheck %s
// RUN: %hlsl-compute -O0 > %t.ll && %{check}
// RUN: %hlsl-compute -O1 > %t.ll && %{check}
// RUN: %hlsl-compute -O3 > %t.ll && grep -q 'phi i64' %t.ll && grep -q 'udiv i8' %t.ll && %{check}
// RUN: %hlsl-compute -O2 -debug-info-kind=standalone | %compile - --reflect=%t.json
// RUN: grep '"features": \[\]' %t.json
struct Pair { int first, second; };
StructuredBuffer<int> data : register(t0);
RWStructuredBuffer<Pair> pairs : register(u1);
RWStructuredBuffer<int> results : register(u2);
groupshared int shared_values[16];
static bool flag;

bool is_listed(uint x) {
  switch (x) { case 1: case 5: case 9: case 21: case 40: case 55: return true; }
  return false;
}

[numthreads(1, 1, 1)]
void main() {
  int n = data[7], m = data[6];
  uint five = data[4];

  // Loops: up, down, in steps, nested, and those that become a copy or a formula.
  int sorted[16];
  for (int i = 0; i < n; i++) shared_values[i] = data[i];
  for (int i = 0; i < n; i++) sorted[i] = shared_values[i];
  for (int i = 1; i < n; i++) {
    int value = sorted[i], j = i - 1;
    for (; j >= 0 && sorted[j] > value; j--) sorted[j + 1] = sorted[j];
    sorted[j + 1] = value;
  }
  int digits = 0, stepped = 0, triangle = 0, cubes = 0;
  for (int i = n - 1; i >= 0; i--) digits = digits * 10 + sorted[i];
  for (int i = m; i < n; i += 2) stepped += sorted[i - 1];
  for (uint i = 0; i < five; i++)
    for (uint j = 0; j <= i; j++) triangle += sorted[j];
  for (int i = 0; i < n; i++) cubes += i * i * i;
  results[0] = digits, results[1] = stepped, results[2] = triangle, results[3] = cubes;

  // Switches that become bit sets, and arithmetic that fits in a byte.
  results[4] = is_listed(five) + 2 * is_listed(n) + 4 * is_listed(five * 11);
  results[5] = ((five * 77) & 255) / ((n & 15) + 1) + (five & 65535) % 3;
  for (int i = 0; i < n; i++)
    if (data[i] == 9) flag = true;
  results[6] = flag;

  // Structs of 8 bytes are copied as one integer.
  Pair local[4];
  for (int i = 0; i < m; i++) local[i] = pairs[i];
  Pair swapped = {local[m - 1].second, local[m - 1].first};
  pairs[0] = swapped;
  pairs[1] = local[m - 2];

  // clang indexes a matrix in 64 bits.
  float4x4 matrix4 = {0, 1, 2, 3, 1, 5, 6, 7, 2, 6, 10, 11, 3, 7, 11, 15};
  results[7] = matrix4[m][m + 1];
}

// CHECK: pairs: 4 3 1 2
// CHECK: results: 954311 5 31 225 5 20 1 11
