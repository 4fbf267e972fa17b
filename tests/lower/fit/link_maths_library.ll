; Builtins, intrinsics and divisions are linked alike, and only in code that is reached.
; RUN: %compile %s --print-after=link_maths_library --verify-each 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=gamma --implicit-check-not=@maths.
; CHECK: ; After link_maths_library
; CHECK: call {{.*}}double @__spry_cbrt_f64(
; CHECK: call {{.*}}double @__spry_divide_f64(
; CHECK: call {{.*}}double @__spry_cos_f64(
target triple = "spirv1.6-unknown-vulkan1.3-compute"
@x = internal addrspace(3) global double poison
declare spir_func double @_Z4cbrtd(double)
declare spir_func double @_Z6tgammad(double)

define double @unreached(double %x) {
  %r = call spir_func double @_Z6tgammad(double %x)
  ret double %r
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load double, ptr addrspace(3) @x
  %root = call spir_func double @_Z4cbrtd(double %x)
  %ratio = fdiv double 3.0, %root
  %r = call double @llvm.cos(double %ratio)
  store double %r, ptr addrspace(3) @x
  ret void
}
