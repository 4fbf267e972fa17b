; A kernel's wish for registers is kept where the target can say it, and else dropped.
; REQUIRES: new-validator
; RUN: %dis %s --spirv-ext=+SPV_INTEL_maximum_registers | FileCheck %s
; RUN: %dis %s --spirv-max-version=1.3 | not grep -E 'Registers|UserSemantic'
; CHECK: OpExecutionMode %counted MaximumRegistersINTEL 256
; CHECK: OpExecutionMode %named NamedMaximumRegistersINTEL AutoINTEL
; CHECK-NOT: OpExecutionMode
; CHECK: OpDecorate %many UserSemantic "num-thread-per-eu 4"
; CHECK-NOT: UserSemantic
target triple = "spir64-unknown-unknown"

define spir_kernel void @counted() !RegisterAllocMode !{i32 256} {
  ret void
}

define spir_kernel void @named() !RegisterAllocMode !{!"AutoINTEL"} {
  ret void
}

define spir_kernel void @many() !RegisterAllocMode !{i32 2} {
  ret void
}

define spir_kernel void @usual() !RegisterAllocMode !{i32 3} {
  ret void
}
