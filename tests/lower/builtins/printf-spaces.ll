; Strings outside constant memory are copied there, unless the extension lets them stay.
; RUN: split-file %s %t
; RUN: %run %t/known.ll | FileCheck %s
; RUN: spirv-dis %t.spv | not grep OpExtension
; RUN: not %spry %t/unknown.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: %dis --spirv-ext=+SPV_EXT_relaxed_printf_string_address_space %t/unknown.ll \
; RUN:   | FileCheck %s --check-prefix=RELAXED
; CHECK: 7% word
; REFUSED: unknown.ll:3:{{.*}} needs SPV_EXT_relaxed_printf_string_address_space
; RELAXED: OpExtension "SPV_EXT_relaxed_printf_string_address_space"
; EXPECT: 1

;--- known.ll
@format = private addrspace(1) constant [9 x i8] c"%d%% %s\0A\00"
@word = private addrspace(1) constant [5 x i8] c"word\00"
declare i32 @printf(ptr addrspace(4), ...)
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %status = call i32 (ptr addrspace(4), ...) @printf(
      ptr addrspace(4) addrspacecast (ptr addrspace(1) @format to ptr addrspace(4)), i32 7,
      ptr addrspace(1) @word)
  %printed = icmp sge i32 %status, 0
  %flag = zext i1 %printed to i32
  store i32 %flag, ptr addrspace(1) %out
  ret void
}

;--- unknown.ll
declare i32 @printf(ptr addrspace(1), ...)
define spir_kernel void @test(ptr addrspace(1) %format) {
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %format)
  ret void
}
