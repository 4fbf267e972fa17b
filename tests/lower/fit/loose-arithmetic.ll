; What a driver may get wrong is used only where the flags allow it. exact.test has the values.
; RUN: %dis %s | FileCheck %s --implicit-check-not=OpSRem --implicit-check-not=OpFRem \
; RUN:   --implicit-check-not=NoContraction --implicit-check-not=Preserve
; RUN: %dis %s --target-env=vulkan1.1 | FileCheck %s --check-prefix=OLD
; OLD: OpExtension "SPV_KHR_float_controls"
; CHECK: OpCapability SignedZeroInfNanPreserve
; CHECK: OpExecutionMode %exact SignedZeroInfNanPreserve 32
; CHECK: OpExecutionMode %compares SignedZeroInfNanPreserve 64
; CHECK-DAG: OpDecorate [[FUSED:%[0-9]+]] NoContraction
; CHECK-DAG: OpDecorate [[SUM:%[0-9]+]] NoContraction
; CHECK-DAG: [[FUSED]] = OpExtInst %float %{{.*}} Fma
; CHECK-DAG: [[SUM]] = OpFSub
; CHECK: %fast = OpFunction
; CHECK: OpFRem
; CHECK-NEXT: OpFAdd
; CHECK-NEXT: OpFConvert
target triple = "spirv1.6-unknown-vulkan1.3-vertex"

@x = external addrspace(7) global float, !spirv.Decorations !{!{i32 30, i32 0}}
@n = external addrspace(7) global i32, !spirv.Decorations !{!{i32 30, i32 1}}
@y = external addrspace(8) global float, !spirv.Decorations !{!{i32 30, i32 0}}
@m = external addrspace(8) global i32, !spirv.Decorations !{!{i32 30, i32 1}}
@h = external addrspace(8) global half, !spirv.Decorations !{!{i32 30, i32 2}}

define internal float @callee(float %a) {
  %product = fmul contract float %a, %a
  %fused = fadd contract float %product, %a
  %sum = fsub contract float %fused, %a
  ret float %sum
}

define void @exact() "hlsl.shader"="vertex" {
  %a = load float, ptr addrspace(7) @x
  %r = call float @callee(float %a)
  %i = load i32, ptr addrspace(7) @n
  %rest = srem i32 %i, 3
  store float %r, ptr addrspace(8) @y
  store i32 %rest, ptr addrspace(8) @m
  ret void
}

define void @fast() "hlsl.shader"="vertex" {
  %a = load float, ptr addrspace(7) @x
  %rest = frem fast float %a, 3.0
  %sum = fadd fast float %rest, %a
  %narrow = fptrunc fast float %sum to half
  store half %narrow, ptr addrspace(8) @h
  ret void
}

define void @compares() "hlsl.shader"="vertex" {
  %i = load i32, ptr addrspace(7) @n
  %a = sitofp i32 %i to double
  %less = fcmp olt double %a, 1.0
  %r = zext i1 %less to i32
  store i32 %r, ptr addrspace(8) @m
  ret void
}
