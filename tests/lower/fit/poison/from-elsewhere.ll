; All uses of one freeze must see the same value (LangRef, "freeze"), but each use of an undefined
; value may see another (SPIR-V, "OpUndef" and "OpShiftLeftLogical"). Each result says whether two
; uses agreed. PoCL shows the difference, and Intel's runtime does not.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: %test = OpFunction
; CHECK-COUNT-4: OpStore {{.*}} Volatile
; EXPECT: 1 1 1
target triple = "spirv64-unknown-unknown"

define internal spir_func i32 @settle(i32 %x) {
  %f = freeze i32 %x
  ret i32 %f
}

define internal spir_func i32 @agrees(i32 %x, ptr addrspace(1) %slot) {
  store volatile i32 %x, ptr addrspace(1) %slot
  %back = load volatile i32, ptr addrspace(1) %slot
  store volatile i32 0, ptr addrspace(1) %slot
  %bit = or i32 %x, 1
  %other = or i32 %back, 1
  %same = icmp eq i32 %bit, %other
  %r = zext i1 %same to i32
  ret i32 %r
}

define internal spir_func i32 @shift(i32 %x, i32 %by) {
  %r = shl i32 %x, %by
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 8
  %one = load i32, ptr addrspace(1) %in
  %cell = alloca i32
  %unset = load i32, ptr %cell
  %f0 = freeze i32 %unset
  %r0 = call spir_func i32 @agrees(i32 %f0, ptr addrspace(1) %slot)
  %f1 = call spir_func i32 @settle(i32 poison)
  %r1 = call spir_func i32 @agrees(i32 %f1, ptr addrspace(1) %slot)
  %far = call spir_func i32 @shift(i32 %one, i32 40)
  %f2 = freeze i32 %far
  %r2 = call spir_func i32 @agrees(i32 %f2, ptr addrspace(1) %slot)
  %at0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %r0, ptr addrspace(1) %at0
  %at1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %r1, ptr addrspace(1) %at1
  %at2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %r2, ptr addrspace(1) %at2
  ret void
}
