; An integer keeps its width where it fills a matrix, or is the bits of a bfloat.
; REQUIRES: new-validator
; DEFINE: %{flags} = --spirv-ext=+SPV_KHR_bfloat16,+SPV_KHR_cooperative_matrix --verify-each
; RUN: grep -v '; of a bfloat' %s | %dis - %{flags} | FileCheck %s --check-prefix=MATRIX
; RUN: grep -v '; of a matrix' %s | %dis - %{flags} | FileCheck %s --check-prefix=BFLOAT
; MATRIX: [[SHORT:%.*]] = OpUConvert %ushort
; MATRIX: OpCompositeConstruct {{%.*}} [[SHORT]]
; BFLOAT: [[SHORT:%.*]] = OpUConvert %ushort
; BFLOAT: OpBitcast {{%.*}} [[SHORT]]
target triple = "spirv-unknown-vulkan1.3-compute"

%buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
%matrix = type target("spirv.CooperativeMatrixKHR", i16, 3, 16, 16, 2)
@name = private constant [2 x i8] c"b\00"

declare %matrix @__spirv_CompositeConstruct(i16)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(11), %matrix, i32, i32)

define void @main() "hlsl.numthreads"="32,1,1" "hlsl.shader"="compute" {
  %b = call %buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(%buffer %b, i32 0)
  %word = load i32, ptr addrspace(11) %p
  %short = trunc i32 %word to i16
  %m = call %matrix @__spirv_CompositeConstruct(i16 %short) ; of a matrix
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(11) %p, %matrix %m, i32 0, i32 16) ; of a matrix
  %narrow = bitcast i16 %short to bfloat ; of a bfloat
  %wide = fpext bfloat %narrow to float ; of a bfloat
  store float %wide, ptr addrspace(11) %p ; of a bfloat
  ret void
}
