; An abort is OpAbortKHR where that is allowed, and else a trap. A trap is one only where the options
; name the extension.
; RUN: %run %s --verify-each
; RUN: %run %s --target-env=vulkan1.3
; RUN: %dis %s --spirv-ext=+SPV_KHR_abort --verify-each --print-after=lower_aborts 2>%t.ll \
; RUN:   | FileCheck %s --check-prefixes=CHECK,TRAP
; RUN: FileCheck %s --check-prefix=AFTER < %t.ll
; RUN: %dis %s --spirv-ext=+SPV_KHR_abort --target-env=vulkan1.3 --verify-each | FileCheck %s
; RUN: %dis %s --spirv-ext=+all | FileCheck %s --implicit-check-not=OpAbortKHR
; AFTER: spirv AbortKHR
; AFTER-NEXT: unreachable
; CHECK-DAG: OpCapability AbortKHR
; CHECK-DAG: OpAbortKHR %uint %{{.*}}
; CHECK-DAG: OpAbortKHR %v2float %{{.*}}
; TRAP-DAG: OpAbortKHR %uint %uint_4294967295
; TRAP-DAG: OpAbortKHR %uint %uint_7

; KERNEL: test global=6 u32[6] u32[6]=iota
; EXPECT: 1 0 0 0 0 6
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z16__spirv_AbortKHRIiEvT_(i32)
declare void @llvm.spv.abort.v2f32(<2 x float>)
declare void @llvm.trap()
declare void @llvm.ubsantrap(i8)

define internal spir_func i32 @checked(i32 %x) {
  switch i32 %x, label %fine [ i32 2, label %builtin
                               i32 3, label %intrinsic
                               i32 4, label %trap
                               i32 5, label %sanitizer ]
builtin:
  call spir_func void @_Z16__spirv_AbortKHRIiEvT_(i32 %x)
  br label %fine
intrinsic:
  call void @llvm.spv.abort.v2f32(<2 x float> <float 1.0, float 2.0>)
  unreachable
trap:
  call void @llvm.trap()
  unreachable
sanitizer:
  call void @llvm.ubsantrap(i8 7)
  unreachable
fine:
  ret i32 %x
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %x = load i32, ptr addrspace(1) %from
  %y = call spir_func i32 @checked(i32 %x)
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %i
  store i32 %y, ptr addrspace(1) %to
  ret void
}
