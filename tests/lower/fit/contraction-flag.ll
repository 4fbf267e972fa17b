; With --spirv-fp-contract=off, a product and a sum are rounded apart.
; RUN: %run %s --spirv-fp-contract=off
; RUN: spirv-dis %t.spv | grep ContractionOff
; RUN: %dis %s | not grep ContractionOff
; RUN: sed 's/ contract float/ float/' %s > %t.ll
; RUN: %dis %t.ll --spirv-fp-contract=on | grep ContractionOff
; RUN: %dis %t.ll --spirv-fp-contract=fast | not grep ContractionOff
; RUN: not %spry %s --spirv-fp-contract=yes -o %t.spv 2>&1 | grep 'takes on, off or fast'
; EXPECT: 0
target triple = "spir64-unknown-unknown"
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %f = uitofp i32 %one to float
  %x = fmul contract float %f, 0x3FF0010000000000
  %p = fmul contract float %x, %x
  %e = fadd contract float %p, 0xBFF0020000000000
  store float %e, ptr addrspace(1) %out
  ret void
}
