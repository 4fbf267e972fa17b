; Buffers keep their declared members and names, used or not. This is what clang 23 makes of a
; shader at -O2, and the offsets, strides and size are those that glslang gives the same source.
; RUN: %compile %s --reflect=%t.json
; RUN: spirv-cross --vulkan-semantics %t.spv | FileCheck %s --check-prefix=GLSL
; RUN: spirv-cross %t.spv --reflect | FileCheck %s --check-prefix=CROSS
; RUN: FileCheck %s --check-prefix=JSON < %t.json
; RUN: %pipeline vkrun %t push=7,1 particles=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 \
; RUN:   Scene=$(seq -s, 100 156) | FileCheck %s
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%layout = type <{ [4 x <4 x float>], <3 x float>, float, float, target("spirv.Padding", 12), [4 x %Light], i32 }>
%Light = type <{ <3 x float>, float, <4 x float> }>
%struct.Push = type { i32, i32 }
%struct.Particle.1 = type { <3 x float>, float, <3 x float>, i32 }

@Scene.cb = internal global target("spirv.VulkanBuffer", %layout, 2, 0) poison
@view = external hidden addrspace(12) global [4 x <4 x float>]
@eye = external hidden addrspace(12) global <3 x float>
@_ZN4post8exposureE = external hidden addrspace(12) global float
@lights = external hidden addrspace(12) global [4 x %Light]
@count = external hidden addrspace(12) global i32
@push = external hidden addrspace(13) externally_initialized global %struct.Push
@Scene.name = private constant [6 x i8] c"Scene\00"
@particles.name = private constant [10 x i8] c"particles\00"

; CHECK: particles: 1 2 3 4 5 6 7 8 136 137 138 12 13 14 15 156
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %Scene = call target("spirv.VulkanBuffer", %layout, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @Scene.name)
  store target("spirv.VulkanBuffer", %layout, 2, 0) %Scene, ptr @Scene.cb
  %particles = call target("spirv.VulkanBuffer", [0 x %struct.Particle.1], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @particles.name)
  %i = load i32, ptr addrspace(13) getelementptr inbounds (i8, ptr addrspace(13) @push, i64 4)
  %particle = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x %struct.Particle.1], 12, 1) %particles, i32 %i)
  %wide = zext i32 %i to i64
  %light = getelementptr [32 x i8], ptr addrspace(12) @lights, i64 %wide
  %at.colour = getelementptr inbounds i8, ptr addrspace(12) %light, i64 16
  %colour = load <3 x float>, ptr addrspace(12) %at.colour, align 4
  store <3 x float> %colour, ptr addrspace(11) %particle, align 1
  %n = load i32, ptr addrspace(12) @count
  %flags = getelementptr inbounds i8, ptr addrspace(11) %particle, i64 28
  store i32 %n, ptr addrspace(11) %flags, align 1
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @Scene.cb, ptr addrspace(12) @view, ptr addrspace(12) @eye, ptr addrspace(12) @_ZN4post8exposureE, null, ptr addrspace(12) @lights, ptr addrspace(12) @count}

; GLSL-NOT: #extension
; GLSL:      std140) uniform Scene
; GLSL-NEXT: {
; GLSL-NEXT:   vec4 view[4];
; GLSL-NEXT:   vec3 eye;
; GLSL-NEXT:   float exposure;
; GLSL-NEXT:   float _m3;
; GLSL-NEXT:   Light lights[4];
; GLSL-NEXT:   uint count;
; GLSL:      std430) buffer particles
; GLSL-NEXT: {
; GLSL-NEXT:   Particle _m0[];
; GLSL-NOT: if (

; CROSS: "name" : "Scene",
; CROSS: "block_size" : 228,

; JSON:      "name": "Scene", {{.*}} "size": 228, "members": [
; JSON-NEXT:   {"name": "view", "offset": 0, "size": 64, "count": 4, "stride": 16, "type": "float", "bits": 32, "components": 4},
; JSON-NEXT:   {"name": "eye", "offset": 64, "size": 12, "type": "float", "bits": 32, "components": 3},
; JSON-NEXT:   {"name": "exposure", "offset": 76, "size": 4, "type": "float", "bits": 32, "components": 1},
; JSON-NEXT:   {"name": "", "offset": 80, "size": 4, "type": "float", "bits": 32, "components": 1},
; JSON-NEXT:   {"name": "lights", "offset": 96, "size": 128, "count": 4, "stride": 32, "type": "struct", "type_name": "Light", "members": [
; JSON-NEXT:     {"name": "", "offset": 0, "size": 12,
; JSON-NEXT:     {"name": "", "offset": 12, "size": 4,
; JSON-NEXT:     {"name": "", "offset": 16, "size": 16, {{.*}}}]},
; JSON-NEXT:   {"name": "count", "offset": 224, "size": 4, "type": "integer", "bits": 32, "components": 1}]},
; JSON-NEXT: "name": "particles", {{.*}} "size": 32, "members": [
; JSON-NEXT:   {"name": "", "offset": 0, "size": 0, "count": 0, "stride": 32, "type": "struct", "type_name": "Particle", "members": [
; JSON:      {"name": "push", "size": 8, "members": [
; JSON-NEXT:   {"name": "", "offset": 0, "size": 4, "type": "integer",
; JSON-NEXT:   {"name": "", "offset": 4, "size": 4, "type": "integer",
; JSON: "features": []
