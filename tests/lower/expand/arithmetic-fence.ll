; A fence keeps (x + 2^24) - 2^24 from being folded to x under fast-math.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: ContractionOff
; CHECK-COUNT-1: {{\|Fast$}}
; CHECK-NOT: {{\|Fast$}}
; KERNEL: test
; EXPECT: 0
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr inbounds i32, ptr addrspace(1) %in, i64 2
  %a = load i32, ptr addrspace(1) %a.at, align 4
  %whole = uitofp i32 %a to float
  %x = fmul float %whole, 2.500000e-01
  %up = fadd fast float %x, 0x4170000000000000
  %held = call float @llvm.arithmetic.fence.f32(float %up)
  %down = fsub fast float %held, 0x4170000000000000
  %r = bitcast float %down to i32
  %out.0 = getelementptr inbounds i32, ptr addrspace(1) %out, i64 0
  store i32 %r, ptr addrspace(1) %out.0, align 4
  ret void
}

; The same where the other side is out of sight.
; KERNEL: across_a_call
; EXPECT: 7
define internal spir_func float @raised(float %x) {
  %up = fadd fast float %x, 0x41D0000000000000
  %fenced = call float @llvm.arithmetic.fence.f32(float %up)
  ret float %fenced
}

define spir_kernel void @across_a_call(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %x = uitofp i32 %one to float
  %up = call spir_func float @raised(float %x)
  %down = fadd fast float %up, 0xC1D0000000000000
  %n = fptoui float %down to i32
  %r = add i32 %n, 7
  store i32 %r, ptr addrspace(1) %out
  ret void
}
