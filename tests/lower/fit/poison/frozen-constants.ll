; A frozen poison is an ordinary number, so what masks its bits away has a known result.
; RUN: %run %s
; EXPECT: 1 7
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in
  %poison = fptosi float 0x4202A05F20000000 to i32
  %some = freeze i32 %poison
  %bit = and i32 %some, 1
  %r = or i32 %bit, %one
  %shifted = shl i32 %one, 40
  %any = freeze i32 %shifted
  %none = and i32 %any, 0
  %s = add i32 %none, 7
  %o0 = getelementptr i32, ptr addrspace(1) %out, i32 0
  store i32 %r, ptr addrspace(1) %o0
  %o1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %s, ptr addrspace(1) %o1
  ret void
}
