; What a constructor stores becomes the variable's initialiser.
; RUN: %compile %s --print-after=run_constructors 2>&1 | FileCheck %s
; CHECK: ; After run_constructors
; CHECK: @v = addrspace(1) global i32 7
target triple = "spirv64"

@v = addrspace(1) global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @init, ptr null }]

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) @v
  store i32 %x, ptr addrspace(1) %out
  ret void
}

define internal spir_func void @init() {
  store i32 7, ptr addrspace(1) @v
  ret void
}
