; Accesses that do not follow a buffer's declaration, and declarations that Vulkan does not allow.
; RUN: %compile %s --reflect=%t.json
; RUN: spirv-cross --vulkan-semantics %t.spv | FileCheck %s --check-prefix=GLSL
; RUN: FileCheck %s --check-prefix=JSON < %t.json
; RUN: %pipeline vkrun %t push=1,5 tail=1,2,3,4 arrays=$(seq -s, 16) triples=$(seq -s, 6) \
; RUN:   copied=$(seq -s, 16) bytes=513,7,1,9 | FileCheck %s
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@push = external addrspace(13) externally_initialized global { i32, i32 }
@tail = private constant [5 x i8] c"tail\00"
@arrays = private constant [7 x i8] c"arrays\00"
@triples = private constant [8 x i8] c"triples\00"
@copied = private constant [7 x i8] c"copied\00"
@bytes = private constant [6 x i8] c"bytes\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %one = load i32, ptr addrspace(13) @push
  %five = load i32, ptr addrspace(13) getelementptr (i32, ptr addrspace(13) @push, i32 1)

; A member that is never used keeps the stride one that GLSL can give.
; CHECK: tail: 1 2 7 4
; GLSL: uint _m0;
; GLSL-NEXT: uint _m1;
  %tail = call target("spirv.VulkanBuffer", [0 x { i32, i32 }], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @tail)
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { i32, i32 }], 12, 1) %tail, i32 %one)
  store i32 7, ptr addrspace(11) %pair

; An index that is no subscript may lead into any member, and into another element.
; CHECK: arrays: 1 2 3 4 5 -2 7 8 9 -1 11 12 13 -3 15 16
  %arrays = call target("spirv.VulkanBuffer", [0 x { [4 x i32], [4 x float] }], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @arrays)
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { [4 x i32], [4 x float] }], 12, 1) %arrays, i32 %one)
  %own = getelementptr inbounds i32, ptr addrspace(11) %second, i32 %one
  store i32 -1, ptr addrspace(11) %own
  %back = sub i32 2, %five
  %earlier = getelementptr i32, ptr addrspace(11) %second, i32 %back
  store i32 -2, ptr addrspace(11) %earlier
  %masked = and i32 %five, 7
  %next = getelementptr inbounds i32, ptr addrspace(11) %second, i32 %masked
  store i32 -3, ptr addrspace(11) %next

; Vulkan has no vectors with a stride of 12, so each is an array.
; CHECK: triples: 4 5 6 4 5 6
  %triples = call target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @triples)
  %from = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1) %triples, i32 %one)
  %to = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x <3 x float>], 12, 1) %triples, i32 0)
  %triple = load <3 x float>, ptr addrspace(11) %from, align 4
  store <3 x float> %triple, ptr addrspace(11) %to, align 4

; A copy takes the padding along.
; CHECK: copied: 9 10 11 12 13 14 15 16 9 10
  %copied = call target("spirv.VulkanBuffer", [0 x { <4 x i32>, i32, [12 x i8] }], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @copied)
  %source = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { <4 x i32>, i32, [12 x i8] }], 12, 1) %copied, i32 %one)
  %target = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { <4 x i32>, i32, [12 x i8] }], 12, 1) %copied, i32 0)
  call void @llvm.memcpy(ptr addrspace(11) %target, ptr addrspace(11) %source, i64 32, i1 false)

; A byte is loaded from its word. A store of one fits no member, but reflection lists them still.
; CHECK: bytes: 513 7 2 9
; JSON: "name": "bytes", {{.*}} "size": 8, "members": [
; JSON-NEXT: "stride": 8, "type": "struct"
; JSON-NEXT: "offset": 0, "size": 4, "type": "integer"
; JSON-NEXT: "offset": 4, "size": 4, "type": "float"
  %bytes = call target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @bytes)
  %word = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %bytes, i32 0)
  %other = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x { i32, float }], 12, 1) %bytes, i32 %one)
  %at = getelementptr i8, ptr addrspace(11) %word, i32 %one
  %byte = load i8, ptr addrspace(11) %at
  store i8 %byte, ptr addrspace(11) %other
  ret void
}

; Only the subscript is free of a branch.
; GLSL-LABEL: void main()
; GLSL-NOT: if (
; GLSL: arrays{{.*}} = 4294967295u;
; GLSL: if (
; GLSL: if (
