; What lavapipe has no matrices of is only validated. The rest is what Vulkan's matrices cannot do.
; REQUIRES: new-validator
; DEFINE: %{flags} = --target-env=vulkan1.3 --spirv-ext=+all,+SPV_KHR_bfloat16,+SPV_EXT_float8
; RUN: split-file %s %t
; RUN: %compile %{flags} %t/small.ll --reflect=%t.json
; RUN: FileCheck %s --check-prefix=JSON < %t.json
; RUN: for name in private stride address shape rounding; do \
; RUN:   not %spry %{flags} %t/$name.ll -o %t.spv; done 2>&1 | FileCheck %s

; JSON-DAG: "shaderBFloat16CooperativeMatrix"
; JSON-DAG: "shaderFloat8CooperativeMatrix"
;--- small.ll
%BF = type target("spirv.CooperativeMatrixKHR", bfloat, 3, 16, 16, 2)
%Bytes = type target("spirv.CooperativeMatrixKHR", i8, 3, 16, 16, 2)
declare %Bytes @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i32)
declare %BF @__builtin_spirv_ConvertE4M3ToBF16EXT(%Bytes)
declare %BF @__spirv_CompositeInsert(bfloat, %BF, i32)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), %BF, i32, i32)
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bytes = call %Bytes @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %in, i32 0, i32 16)
  %m = call %BF @__builtin_spirv_ConvertE4M3ToBF16EXT(%Bytes %bytes)
  %x = load bfloat, ptr addrspace(1) %out
  %n = call %BF @__spirv_CompositeInsert(bfloat %x, %BF %m, i32 0)
  call void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %out, %BF %n, i32 0, i32 16)
  ret void
}

; CHECK: error: Vulkan loads and stores a matrix only in a storage buffer or work-group memory
;--- private.ll
%M = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
declare void @__spirv_CooperativeMatrixStoreKHR(ptr, %M, i32, i32)
define spir_kernel void @k() {
  %p = alloca [64 x float]
  call void @__spirv_CooperativeMatrixStoreKHR(ptr %p, %M zeroinitializer, i32 0, i32 8)
  ret void
}

; CHECK: error: builtin '__spirv_CooperativeMatrixLoadKHR' needs a stride after its layout
;--- stride.ll
%M = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
declare %M @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32)
define spir_kernel void @k(ptr addrspace(1) %in) {
  %m = call %M @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %in, i32 0)
  ret void
}

; CHECK: error: on Vulkan, the address of a matrix's component can only be loaded from or stored to
;--- address.ll
declare ptr @__spirv_AccessChain(ptr, i32)
define spir_kernel void @k(ptr addrspace(1) %out) {
  %m = alloca target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
  %p = call ptr @__spirv_AccessChain(ptr %m, i32 0)
  %two = load <2 x float>, ptr %p
  store <2 x float> %two, ptr addrspace(1) %out
  ret void
}

; CHECK: error: builtin '__spirv_CooperativeMatrixMulAddKHR' needs an M by K matrix of use 0
;--- shape.ll
%M = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
declare %M @__spirv_CooperativeMatrixMulAddKHR(%M, %M, %M)
define spir_kernel void @k() {
  %m = call %M @__spirv_CooperativeMatrixMulAddKHR(%M poison, %M poison, %M poison)
  ret void
}

; CHECK: error: builtin '__spirv_FConvert_Rhalf_rtz' cannot saturate a matrix, or choose how it rounds
;--- rounding.ll
%F = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
%H = type target("spirv.CooperativeMatrixKHR", half, 3, 8, 8, 2)
declare %H @__spirv_FConvert_Rhalf_rtz(%F)
define spir_kernel void @k() {
  %m = call %H @__spirv_FConvert_Rhalf_rtz(%F poison)
  ret void
}
