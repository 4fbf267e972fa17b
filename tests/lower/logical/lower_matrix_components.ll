; A shader with a matrix, whose buffer is declared as vectors.
; REQUIRES: new-validator
; RUN: %compile --spirv-ext=+SPV_KHR_cooperative_matrix --print-after=lower_matrix_components %s 2>&1 | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%M = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
%Buffer = type target("spirv.VulkanBuffer", [0 x <4 x float>], 12, 1)

; CHECK: [[OLD:%.*]] = load target("spirv.CooperativeMatrixKHR"
; CHECK-NEXT: = spirv VectorExtractDynamic {{.*}} [[OLD]], i32 1
; CHECK: [[NEW:%.*]] = spirv VectorInsertDynamic
; CHECK-NEXT: store {{.*}} [[NEW]], ptr
; CHECK-NOT: AccessChain
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %slot = alloca %M
  %buffer = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %buffer, i32 4)
  %m = call %M @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(11) %start, i32 0, i32 8)
  store %M %m, ptr %slot
  %at = call ptr @__spirv_AccessChain(ptr %slot, i32 1)
  %x = load i32, ptr %at
  %y = xor i32 %x, 1
  store i32 %y, ptr %at
  %changed = load %M, ptr %slot
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(11) %start, %M %changed, i32 0, i32 8)
  ret void
}

declare ptr @__spirv_AccessChain(ptr, i32)
declare %M @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(11), i32, i32)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(11), %M, i32, i32)
