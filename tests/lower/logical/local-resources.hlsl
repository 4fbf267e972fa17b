// Local arrays of resources, which unoptimised code fills in loops over addresses, and structs of
// them, which optimised code copies as integers.
// DEFINE: %{run} = %compile - --verify-each --reflect=%t.json && %pipeline vkrun %t a=1 b=2 c=3 n=1
// RUN: %hlsl-compute -O0 | %{run} | FileCheck %s
// RUN: %hlsl-compute -O1 | %{run} | FileCheck %s
// RUN: %hlsl-compute -O3 | %{run} | FileCheck %s
// CHECK: results: 2 3 1 3 2 12 5 3 9 0
StructuredBuffer<int> a : register(t0);
StructuredBuffer<int> b : register(t1);
StructuredBuffer<int> c : register(t2);
StructuredBuffer<int> n : register(t3);
RWStructuredBuffer<int> results : register(u4);

struct Holder {
  StructuredBuffer<int> buffer;
};
struct Scaled {
  StructuredBuffer<int> buffer;
  int factor;
};

struct Mixed {
  StructuredBuffer<int> inputs[2];
  int terms[3];
  RWStructuredBuffer<int> output;
};

int first(Holder holder) {
  Holder copy = holder;
  return copy.buffer[0];
}

[numthreads(1, 1, 1)] void main() {
  int one = n[0];
  StructuredBuffer<int> list[3];
  list[0] = a;
  list[1] = b;
  list[2] = c;
  results[0] = list[1][0];
  results[1] = list[one + 1][0];

  StructuredBuffer<int> copy[2];
  copy[1] = b;
  copy[one] = a;
  results[2] = copy[1][0];

  StructuredBuffer<int> grid[2][2];
  for (int i = 0; i < 4; i++)
    grid[i / 2][i % 2] = list[min(i, 2)];
  results[3] = grid[one][one][0];

  Holder holders[2];
  holders[0].buffer = a;
  holders[1].buffer = b;
  results[4] = first(holders[one]);

  Scaled scaled;
  scaled.buffer = c;
  scaled.factor = 4;
  Scaled other = scaled;
  results[5] = other.buffer[0] * other.factor;
  results[6] = first(holders[1]) + list[2][0];

  Holder last;
  last.buffer = c;
  for (int k = 0; k <= one; k++) {
    Holder swapped = holders[k];
    holders[k] = last;
    last = swapped;
  }
  results[7] = first(holders[0]);

  Mixed mixed[2];
  mixed[0].output = mixed[1].output = results;
  for (int m = 0; m < 4; m++) {
    mixed[m / 2].inputs[m % 2] = list[min(m, 2)];
    mixed[m / 2].terms[m % 2] = 2 * m;
  }
  mixed[one].output[8] = mixed[one].inputs[one][0] + mixed[one].terms[one];
}
