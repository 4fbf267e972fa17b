; A call that names a builtin and cannot be one gets an error at the call.
; RUN: split-file --leading-lines %s %t
; RUN: for name in types count constant space access cluster scope vendor capability image; do \
; RUN:   not %spry %t/$name.ll -o %t.spv; done 2>&1 | FileCheck %s
; RUN: %dis %t/imports.ll | FileCheck %s --check-prefix=IMPORTS

;--- types.ll
declare float @_Z4fmaxfi(float, i32)
define float @f(float %x) {
; CHECK: types.ll:[[@LINE+1]]:{{[0-9]+}}: error: builtin 'fmax' has no form of type float (float, i32)
  %r = call float @_Z4fmaxfi(float %x, i32 1)
  ret float %r
}

;--- count.ll
declare i32 @_Z10atomic_addv()
define i32 @f() {
; CHECK: error: builtin 'atomic_add' has no form of type i32 ()
  %r = call i32 @_Z10atomic_addv()
  ret i32 %r
}

;--- constant.ll
declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
define i32 @f(i32 %id) {
; CHECK: error: builtin '__spirv_SpecConstant' has an argument that must be a constant
  %r = call i32 @_Z20__spirv_SpecConstantii(i32 %id, i32 1)
  ret i32 %r
}

;--- space.ll
declare float @_Z5fractfPU3AS2f(float, ptr addrspace(2))
define float @f(ptr addrspace(2) %p) {
; CHECK: error: builtin 'fract' has no form of type float (float, ptr addrspace(2))
  %r = call float @_Z5fractfPU3AS2f(float 1.0, ptr addrspace(2) %p)
  ret float %r
}

;--- access.ll
declare void @__spirv_ImageWrite(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), i32, float)
define void @f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %i) {
; CHECK: error: builtin '__spirv_ImageWrite' writes to a read-only image
  call void @__spirv_ImageWrite(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %i, i32 0, float 1.0)
  ret void
}

;--- cluster.ll
declare i32 @_Z30sub_group_clustered_reduce_addij(i32, i32)
define i32 @f() {
; CHECK: error: {{.*}} needs a cluster size that is a power of two
  %r = call i32 @_Z30sub_group_clustered_reduce_addij(i32 1, i32 3)
  ret i32 %r
}

;--- scope.ll
declare i1 @__spirv_GroupAll(i32, i1)
define i1 @f() {
; CHECK: error: builtin '__spirv_GroupAll' is given a scope that it cannot have
  %r = call i1 @__spirv_GroupAll(i32 0, i1 true)
  ret i1 %r
}

;--- vendor.ll
declare i32 @__spirv_FPGARegINTEL(i32)
define i32 @f() {
; CHECK: error: FPGARegALTERA needs SPV_ALTERA_fpga_reg, and Spry leaves out the extensions for FPGAs
  %r = call i32 @__spirv_FPGARegINTEL(i32 0)
  ret i32 %r
}

;--- capability.ll
declare float @__spirv_DPdx(float)
define float @f() {
; CHECK: error: DPdx needs the capability Shader, which OpenCL does not have
  %r = call float @__spirv_DPdx(float 1.0)
  ret float %r
}

;--- image.ll
; CHECK: error: the type target("spirv.Image", void, 9) is not an image that OpenCL has
define void @f(target("spirv.Image", void, 9) %image) {
  ret void
}

;--- imports.ll
; These only look like builtins: a C function, an overload for a class, and a name in a namespace.
; IMPORTS: "sin" Import
; IMPORTS: "_Z3dotP3VecS0_" Import
; IMPORTS: "_ZN2my3cosEf" Import
declare float @sin(float)
declare float @_Z3dotP3VecS0_(ptr, ptr)
declare float @_ZN2my3cosEf(float)
define float @f(ptr %p) {
  %a = call float @sin(float 1.0)
  %b = call float @_Z3dotP3VecS0_(ptr %p, ptr %p)
  %c = call float @_ZN2my3cosEf(float %b)
  ret float %c
}
