; Calls to OpenCL's builtins become a system value and an atomic of LLVM's.
; RUN: %compile %s --print-after=lower_builtins 2>&1 | FileCheck %s
; CHECK: ; After lower_builtins
; CHECK: [[IDS:%.+]] = system_value GlobalInvocationId <3 x i64>
; CHECK-NEXT: extractelement <3 x i64> [[IDS]], i32 0
; CHECK-NEXT: atomicrmw add ptr addrspace(1) %out, i32 1 syncscope("device") monotonic
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %old = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %out)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
