; A shader keeps pointers to a buffer, to push constants and to variables in work-group memory.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s > %t.ll
; RUN: %compile %t.ll --reflect=%t.json
; RUN: %pipeline vkrun %t data=0,0,0,0,44 push=10,11 | FileCheck %s
; RUN: sed 's/p:64:64/p:32:32/' %t.ll | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=0,0,0,0,44 push=10,11 | FileCheck %s
; RUN: %compile %t.ll --physical-storage-buffers
; CHECK: data: 11 44 7 5 44
target triple = "spirv1.6-unknown-vulkan1.3-compute"
target datalayout = "e-p:64:64"

@name = private constant [5 x i8] c"data\00"
@push = external addrspace(13) externally_initialized global [2 x i32]
@private = internal addrspace(10) global i32 7
@shared = internal addrspace(3) global i32 undef
@table = internal addrspace(3) global [4 x ptr] undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %id = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  %buffer = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %last = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 4)
  %in_buffer = addrspacecast ptr addrspace(11) %last to ptr
  store i32 5, ptr addrspace(3) @shared
  store ptr getelementptr (i32, ptr addrspacecast (ptr addrspace(13) @push to ptr), i32 1), ptr addrspace(3) @table
  store ptr %in_buffer, ptr addrspace(3) getelementptr (ptr, ptr addrspace(3) @table, i32 1)
  store ptr addrspacecast (ptr addrspace(10) @private to ptr), ptr addrspace(3) getelementptr (ptr, ptr addrspace(3) @table, i32 2)
  store ptr addrspacecast (ptr addrspace(3) @shared to ptr), ptr addrspace(3) getelementptr (ptr, ptr addrspace(3) @table, i32 3)
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %entry = getelementptr ptr, ptr addrspace(3) @table, i32 %id
  %pointer = load ptr, ptr addrspace(3) %entry
  %value = load i32, ptr %pointer
  %out = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 %id)
  store i32 %value, ptr addrspace(11) %out
  ret void
}
