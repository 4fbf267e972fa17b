// Resources as values: chosen at run time, in local arrays, and passed to functions.
// DEFINE: %{data} = %t a=1,2 b=10,20 points=1.,2.,3.,4.,5.,6.,7.,8.
// RUN: %hlsl-compute -O0 | %compile - --reflect=%t.json
// RUN: %pipeline vkrun %{data} | FileCheck %s
// RUN: %hlsl-compute -O2 | %compile - --reflect=%t.json
// RUN: %pipeline vkrun %{data} | FileCheck %s
// CHECK: results: 1 20 10 2 2 2 {{0}}
// CHECK: points: 1.00 2.00 3.00 5.00 5.00 6.00 7.00 9.00
struct Point { float a, b, c, d; };
StructuredBuffer<int> a : register(t0);
StructuredBuffer<int> b : register(t1);
RWStructuredBuffer<int> results : register(u2);
RWStructuredBuffer<Point> points : register(u3);

__attribute__((noinline)) int read(StructuredBuffer<int> from, uint i) { return from[i]; }

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) {
  StructuredBuffer<int> both[2] = {a, b};
  results[t] = read(both[t], t);
  StructuredBuffer<int> chosen = a;
  if (t == 0)
    chosen = b;
  results[2 + t] = chosen[t];
  uint count, stride;
  points.GetDimensions(count, stride);
  results[4 + t] = count;
  Point p = points[t];
  p.d += 1;
  points[t] = p;
}
