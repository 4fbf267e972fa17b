; With typed pointers, a matrix is a pointer to an opaque struct whose name has its parameters.
; REQUIRES: new-validator
; RUN: %dis --spirv-ext=+SPV_KHR_cooperative_matrix %s | FileCheck %s
; RUN: clang-14 -cc1 -triple spir64 -disable-llvm-passes -emit-llvm-bc -x ir %s -o - \
; RUN:   | %dis --spirv-ext=+SPV_KHR_cooperative_matrix - | FileCheck %s
target triple = "spir64"

%spirv.CooperativeMatrixKHR._half_3_8_16_2 = type opaque
%spirv.CooperativeMatrixKHR._uint_3_8_16_2.7 = type opaque

; CHECK-DAG: [[HALVES:%.*]] = OpTypeCooperativeMatrixKHR %half %uint_3 %uint_8 %uint_16 %uint_2
; CHECK-DAG: [[WORDS:%.*]] = OpTypeCooperativeMatrixKHR %uint %uint_3 %uint_8 %uint_16 %uint_2
; CHECK: OpCooperativeMatrixLoadKHR [[HALVES]]
; CHECK: [[CONVERTED:%.*]] = OpConvertFToU [[WORDS]]
; CHECK: OpCooperativeMatrixStoreKHR {{%.*}} [[CONVERTED]] %uint_1 %uint_8
define spir_kernel void @convert(half addrspace(1)* %in, i32 addrspace(1)* %out) {
  %slot = alloca %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)*
  %loaded = call %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)* @__spirv_CooperativeMatrixLoadKHR(half addrspace(1)* %in, i32 0, i32 16)
  store %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)* %loaded, %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)** %slot
  %halves = load %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)*, %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)** %slot
  %words = call %spirv.CooperativeMatrixKHR._uint_3_8_16_2.7 addrspace(1)* @__spirv_ConvertFToU(%spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)* %halves)
  call void @__spirv_CooperativeMatrixStoreKHR(i32 addrspace(1)* %out, %spirv.CooperativeMatrixKHR._uint_3_8_16_2.7 addrspace(1)* %words, i32 1, i32 8)
  ret void
}

declare %spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)* @__spirv_CooperativeMatrixLoadKHR(half addrspace(1)*, i32, i32)
declare %spirv.CooperativeMatrixKHR._uint_3_8_16_2.7 addrspace(1)* @__spirv_ConvertFToU(%spirv.CooperativeMatrixKHR._half_3_8_16_2 addrspace(1)*)
declare void @__spirv_CooperativeMatrixStoreKHR(i32 addrspace(1)*, %spirv.CooperativeMatrixKHR._uint_3_8_16_2.7 addrspace(1)*, i32, i32)
