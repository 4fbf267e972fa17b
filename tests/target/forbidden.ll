; What needs a forbidden capability is an error that names it, in either API.
; RUN: not %spry %s --spirv-capability=-Float64 -o %t.spv 2>&1 | FileCheck %s
; RUN: not %spry %s --target-env=vulkan1.3 --spirv-capability=-Int8,-Float64 -o %t.spv 2>&1 \
; RUN:   | FileCheck %s
; CHECK: forbidden.ll:{{[0-9]+}}:{{[0-9]+}}: error: this needs the capability Float64, which --spirv-capability forbids
; RUN: %spry %s --spirv-capability=-Float64 --spirv-capability=+Float64 -o %t.spv

; A float control is waived instead.
; RUN: %spry %s --target-env=vulkan1.3 -o - | spirv-dis | FileCheck %s --check-prefix=KEPT
; KEPT: OpExecutionMode {{.*}} SignedZeroInfNanPreserve 64
; RUN: %spry %s --target-env=vulkan1.3 --spirv-capability=-SignedZeroInfNanPreserve -o - \
; RUN:   | spirv-dis | FileCheck %s --check-prefix=WAIVED --implicit-check-not=Preserve
; WAIVED: OpFMul

; RUN: not %spry %s --spirv-capability=-Int9 -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: there is no SPIR-V capability named 'Int9'
; RUN: not %spry %s --spirv-capability=Int8 -o %t.spv 2>&1 | FileCheck %s --check-prefix=SIGN
; SIGN: needs - or + before each name, as in -Int8
target triple = "spirv64-unknown-unknown"

define spir_kernel void @square(ptr addrspace(1) %p) {
  %x = load double, ptr addrspace(1) %p
  %y = fmul double %x, %x
  store double %y, ptr addrspace(1) %p
  ret void
}
