; Which calls go to the maths library, and that only what they reach is linked.
; REQUIRES: new-validator
; RUN: split-file %s %t
; RUN: %dis %t/main.ll --verify-each | FileCheck %s --check-prefixes=ALL,DEFAULT --implicit-check-not='OpName %__spry'
; RUN: %dis %t/main.ll --use-native-builtins=ceil,exp,asinh,fma,divide, \
; RUN:   | FileCheck %s --check-prefixes=ALL,NATIVE --implicit-check-not='OpName %__spry'
; RUN: %dis %t/main.ll --spirv-ext=+SPV_KHR_fma | FileCheck %s --check-prefix=FUSED --implicit-check-not=__spry_fma
; RUN: %dis %t/main.ll --library=%t/own.ll | FileCheck %s --check-prefix=OWN --implicit-check-not=__spry_asinh
; RUN: not %spry %t/main.ll --library=%t/wrong.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=WRONG

; The device has no logarithm of doubles, whatever the flags.
; ALL-DAG: OpName %__spry_log_f64
; DEFAULT-DAG: OpName %__spry_exp_f32
; DEFAULT-DAG: OpName %__spry_exp_parts_f32
; DEFAULT-DAG: OpName %__spry_asinh_f32
; DEFAULT-DAG: OpName %__spry_log1p_f32
; DEFAULT-DAG: OpName %__spry_fma_f32
; DEFAULT-DAG: OpName %__spry_pack_f32
; DEFAULT-DAG: OpName %__spry_divide_f64
; DEFAULT-DAG: OpName %__spry_pack_f64
; ALL-DAG: OpExtInst %float {{.*}} Sin
; ALL-DAG: OpExtInst %float {{.*}} Cos
; NATIVE-DAG: OpExtInst %v2float {{.*}} Exp
; NATIVE-DAG: OpExtInst %float {{.*}} Asinh
; NATIVE-DAG: OpExtInst %float {{.*}} Fma
; FUSED: OpExtension "SPV_KHR_fma"
; FUSED: OpFmaKHR %float
; OWN: OpConstant %float 1234
; WRONG: main.ll:{{.*}} error: a library defines '__spry_exp_f32' with another type than Spry's

;--- main.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
@x = internal addrspace(3) global <2 x float> poison
@y = internal addrspace(3) global double poison
declare spir_func float @_Z10native_cosf(float)
declare spir_func float @_Z5asinhf(float)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load <2 x float>, ptr addrspace(3) @x
  %both = call <2 x float> @llvm.exp(<2 x float> %x)
  %first = extractelement <2 x float> %both, i32 0
  %a = call afn float @llvm.sin(float %first)
  %b = call spir_func float @_Z10native_cosf(float %a)
  %c = call spir_func float @_Z5asinhf(float %b)
  %d = call float @llvm.fma(float %a, float %b, float %c)
  %result = insertelement <2 x float> %both, float %d, i32 0
  store <2 x float> %result, ptr addrspace(3) @x
  %y = load double, ptr addrspace(3) @y
  %log = call afn double @llvm.log(double %y)
  %ratio = fdiv double %log, %y
  store double %ratio, ptr addrspace(3) @y
  ret void
}

;--- own.ll
define spir_func float @_Z5asinhf(float %x) {
  %r = fadd float %x, 1234.0
  ret float %r
}

;--- wrong.ll
define spir_func i32 @__spry_exp_f32(float %x) {
  ret i32 0
}
