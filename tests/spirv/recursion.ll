; Recursion gets one warning, if a kernel reaches it by calls.
; REQUIRES: new-validator
; RUN: %compile %s --spirv-ext=+SPV_INTEL_function_pointers 2>&1 | FileCheck %s --implicit-check-not=warning:
target triple = "spirv64-unknown-unknown"

; CHECK: recursion.ll:[[#@LINE+1]]:{{[0-9]+}}: warning: 'even' is recursive, {{.*}} the kernel 'first'
define spir_func i1 @even(i32 %n) {
  %a = call spir_func i1 @odd(i32 %n)
  %b = call spir_func i1 @even(i32 %n)
  ret i1 %a
}

define spir_func i1 @odd(i32 %n) {
  %a = call spir_func i1 @even(i32 %n)
  ret i1 %a
}

define spir_func void @unreached() {
  call spir_func void @unreached()
  ret void
}

define spir_func void @names_itself(ptr addrspace(1) %out) {
  store ptr @names_itself, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @first(ptr addrspace(1) %out) {
  call spir_func void @names_itself(ptr addrspace(1) %out)
  %a = call spir_func i1 @even(i32 1)
  ret void
}

define spir_kernel void @second(ptr addrspace(1) %out) {
  call spir_func void @names_itself(ptr addrspace(1) %out)
  call spir_kernel void @first(ptr addrspace(1) %out)
  ret void
}
