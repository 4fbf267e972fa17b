; RUN: %run %s
; KERNEL: test x32[4] x32[8]=0x80648364,5,0xC0F00000,0x3F800000,0x00648364,3,0x40000000,0x7F800000
; EXPECT: 0x80000000 2 0xBFC00000 0x3F800000
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %dividends = load <4 x float>, ptr addrspace(1) %in
  %next = getelementptr <4 x float>, ptr addrspace(1) %in, i32 1
  %divisors = load <4 x float>, ptr addrspace(1) %next
  %rests = frem <4 x float> %dividends, %divisors
  store <4 x float> %rests, ptr addrspace(1) %out
  ret void
}
