; Only calls that are reached are linked, even if code that has gone called the same functions.
; RUN: %compile %s --print-after=link_maths_library --verify-each 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=gamma
; CHECK: ; After link_maths_library
; CHECK: call {{.*}}double @__spry_divide_f64(
; CHECK: call {{.*}}double @__spry_cos_f64(
target triple = "spirv1.6-unknown-vulkan1.3-compute"
@y = internal addrspace(3) global double poison
declare spir_func double @_Z6tgammad(double)
declare spir_func double @_Z3sind(double)
define internal double @dead(double %x) {
  %r = call spir_func double @_Z6tgammad(double %x)
  %s = call spir_func double @_Z3sind(double %r)
  ret double %s
}
define internal double @pick(ptr %f, ptr %g, double %x) {
  %r = call double %g(double %x)
  ret double %r
}
define internal double @live(double %x) {
  %r = fdiv double 3.0, %x
  %s = call double @llvm.cos(double %r)
  ret double %s
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %y = load double, ptr addrspace(3) @y
  %r = call double @pick(ptr @dead, ptr @live, double %y)
  store double %r, ptr addrspace(3) @y
  ret void
never:
  %z = call double @dead(double 1.0)
  ret void
}
