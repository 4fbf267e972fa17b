// A copy of a struct that is too large to be unrolled elsewhere keeps its members, with no branch.
// DEFINE: %{check} = %compile %t.ll --reflect=%t.json \
// DEFINE:   && spirv-cross --vulkan-semantics %t.spv | FileCheck %s --check-prefix=GLSL \
// DEFINE:   && %pipeline vkrun %t meshes=$(seq -s, 0 143) | FileCheck %s
// RUN: %hlsl-compute -O0 > %t.ll && %{check}
// RUN: %hlsl-compute -O2 > %t.ll && %{check}
struct Mesh { int id; int corners[64]; int a, b, c, d, e, f, last; };
RWStructuredBuffer<Mesh> meshes : register(u0);

[numthreads(1, 1, 1)]
void main() {
  Mesh mesh = meshes[meshes[0].corners[0]];
  mesh.corners[mesh.id - 70] = -1;
  meshes[0] = mesh;
}

// CHECK: meshes: 72 73 74 -1 76 {{.*}} 142 143 72 73 74 75 76
// GLSL: uint _m1[64];
// GLSL-NOT: if (
