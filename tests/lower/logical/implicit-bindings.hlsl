// A resource that is not used neither takes a binding nor keeps one free, at any level.
// RUN: %hlsl-compute -O0 | %compile - --reflect=%t.json && FileCheck %s < %t.json
// RUN: %hlsl-compute -O2 | %compile - --reflect=%t.json && FileCheck %s < %t.json
// CHECK: "name": "first", "set": 0, "binding": 0,
// CHECK-NEXT: "name": "fixed", "set": 0, "binding": 1,
// CHECK-NEXT: "name": "second", "set": 0, "binding": 2,
// CHECK-NEXT: "offset": 0
// CHECK-NEXT: "name": "counted.counter", "set": 0, "binding": 4,
// CHECK-NEXT: "offset": 0
// CHECK-NEXT: "name": "last", "set": 0, "binding": 5,
RWBuffer<int> spare;
RWBuffer<int> first;
RWBuffer<int> fixed : register(u1);
RWBuffer<int> spare_and_fixed : register(u2);
cbuffer SpareConstants { int constant; };
RWBuffer<int> only_read;
StructuredBuffer<int> only_measured;
RWBuffer<int> only_passed;
RWBuffer<int> never_reached;
RWStructuredBuffer<int> second;
RWStructuredBuffer<int> counted;
RWBuffer<int> last;

int ignore(RWBuffer<int> buffer, bool reads) { return reads ? buffer[0] : 1; }

[numthreads(1, 1, 1)] void main() {
  int unused = only_read[0];
  uint count, stride;
  only_measured.GetDimensions(count, stride);
  int mode = 2;
  if (mode == 1)
    never_reached[0] = 1;
  last[0] = first[0] + fixed[0] + second[0] + counted.IncrementCounter() + ignore(only_passed, false);
}
