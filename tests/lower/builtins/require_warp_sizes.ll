; RUN: %compile --print-after=require_warp_sizes %s 2>&1 | FileCheck %s
; CHECK: define spir_kernel void @lanes({{.*}}) !intel_reqd_sub_group_size [[SIZE:![0-9]+]]
; CHECK: define spir_kernel void @other() {
; CHECK: [[SIZE]] = !{i32 32}
target triple = "spirv64-unknown-unknown"

declare i32 @llvm.nvvm.read.ptx.sreg.laneid()

define spir_kernel void @lanes(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  store i32 %lane, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @other() {
  ret void
}
