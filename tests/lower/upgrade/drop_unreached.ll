; A function that nothing leads to leaves the module.
; RUN: %compile %s --print-after=drop_unreached 2>&1 | FileCheck %s
; CHECK: ; After drop_unreached
; CHECK: define spir_kernel void @k
; CHECK-NOT: @unreached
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

define internal spir_func void @unreached() {
  ret void
}
