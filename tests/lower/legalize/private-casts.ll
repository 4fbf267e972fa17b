; A checked cast to private memory stays one in a flat module. SYCL's modules are not flat.
; RUN: %run %s --verify-each
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,FLAT
; RUN: sed 's/^;SYCL//' %s | %dis - | FileCheck %s --check-prefixes=CHECK,SYCL
; CHECK: OpGenericCastToPtrExplicit %_ptr_Function_uchar {{.*}} Function
; FLAT: OpConvertUToPtr %_ptr_Generic_uchar
; SYCL: OpConvertUToPtr %_ptr_Function_uchar
; EXPECT: 7
target triple = "spir64-unknown-unknown"

declare spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePvi(ptr addrspace(4), i32)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slot = alloca i32
  %saved = alloca i64
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  %private = call spir_func ptr @_Z42__spirv_GenericCastToPtrExplicit_ToPrivatePvi(ptr addrspace(4) %generic, i32 7)
  store i32 7, ptr %private
  %address = ptrtoint ptr %slot to i64
  store volatile i64 %address, ptr %saved
  %number = load volatile i64, ptr %saved
  %again = inttoptr i64 %number to ptr
  %x = load i32, ptr %again
  store i32 %x, ptr addrspace(1) %out
  ret void
}

;SYCL !llvm.module.flags = !{!0}
;SYCL !0 = !{i32 1, !"sycl-device", i32 1}
