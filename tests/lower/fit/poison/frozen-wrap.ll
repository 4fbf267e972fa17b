; An overflow under nsw is only poison, which freeze turns into some value (LangRef, "freeze"), but
; under NoSignedWrap it is undefined behaviour (SPIR-V, "Decoration"). Whatever the value, it is not
; above the largest i32.
; RUN: %run %s --spirv-ext=+SPV_KHR_no_integer_wrap_decoration
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=NoSignedWrap
; CHECK: OpIAdd
; EXPECT: 7
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %max = xor i32 %one, 2147483646
  %next = add nsw i32 %max, 1
  %f = freeze i32 %next
  %above = icmp sgt i32 %f, %max
  %r = select i1 %above, i32 9, i32 7
  store i32 %r, ptr addrspace(1) %out
  ret void
}
