// Each kind of resource, in a pipeline that is built from the reflection data alone.
// RUN: %hlsl-compute -O0 | %compile - --reflect=%t.json
// RUN: FileCheck %s --check-prefix=JSON < %t.json
// DEFINE: %{data} = Scene=1.,2.,3.,4.,10,0,0,0,20,0,0,0,5.,6.,7.,8.,9.,10.,11.,12. push=3,1 \
// DEFINE:   7=100 layers.0=1,2 layers.1=3,4 signs=-5,6 texels=1.,2.,3.,4.,5.,6.,7.,8.
// RUN: %pipeline vkrun %t %{data} | FileCheck %s
// RUN: %hlsl-compute -O2 | %compile - --reflect=%t.json --target-env=vulkan1.2
// RUN: %pipeline vkrun %t %{data} | FileCheck %s
struct Light { float3 direction; float power; };
cbuffer Scene : register(b0) {
  float3 ambient;
  float exposure;
  int steps[2];
  Light lights[2];
};
struct Push { int scale; int which; };
[[vk::push_constant]] Push push;
[[vk::constant_id(7)]] const int bias = 1;
StructuredBuffer<int> layers[2] : register(t1);
Buffer<int> signs : register(t2);
RWBuffer<float4> texels : register(u3);
RWStructuredBuffer<int> even : register(u0, space1);
RWStructuredBuffer<int> odd : register(u1, space1);
AppendStructuredBuffer<int> appended;
groupshared int shared_values[2];

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex) {
  shared_values[t] = layers[NonUniformResourceIndex(t)][push.which];
  GroupMemoryBarrierWithGroupSync();
  int value = shared_values[1 - t] * push.scale + bias + steps[t] + signs[t];
  if (t == 0)
    even[0] = value;
  else
    odd[1] = value;
  texels[t].y = exposure * lights[t].power + ambient.z;
  if (t == 1)
    appended.Append(42);
}

// CHECK: texels: 1.00 35.00 3.00 4.00 5.00 51.00 7.00 8.00
// CHECK: appended: 42 0
// CHECK: appended.counter: 1 0
// CHECK: even: 117 0 0
// CHECK: odd: 0 132 0

// JSON: "name": "main",
// JSON-NEXT: "stage": "compute",
// JSON-NEXT: "workgroup_size": [2, 1, 1],
// JSON: {"name": "Scene", "set": 0, "binding": 0, "descriptor_type": "uniform_buffer", "count": 1, "writable": false, "size": 80,
// JSON: {"name": "layers", "set": 0, "binding": 1, "descriptor_type": "storage_buffer", "count": 2,
// JSON: {"name": "appended", "set": 0, "binding": 4,
// JSON: {"name": "appended.counter", "set": 0, "binding": 5, {{.*}} "counter": true
// JSON: {"name": "push", "size": 8,
// JSON: {"id": 7, "default_bits": 1, "type": "integer", "bits": 32, "size": 4}
