; Inline assembly reaches the driver with its text, constraints, types and effects.
; REQUIRES: new-validator
; DEFINE: %{allowed} = --spirv-ext=+SPV_INTEL_inline_assembly
; RUN: %dis %s %{allowed} --verify-each --print-after=pass_on_assembly 2>%t.ll | FileCheck %s
; RUN: FileCheck %s --check-prefix=AFTER < %t.ll
; RUN: not %spry %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: not %spry %s %{allowed} --target-env=vulkan1.3 -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: sed 's/spir64-unknown-unknown/nvptx64-nvidia-cuda/' %s \
; RUN:   | not %spry - %{allowed} --target-env=opencl -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: sed 's/^ *;ODD//' %s | not %spry - %{allowed} -o %t.spv 2>&1 | FileCheck %s --check-prefix=ODD
; AFTER: spirv AsmCallINTEL
; REFUSED: error: inline assembly cannot be compiled
; REFUSED: +SPV_INTEL_inline_assembly
; ODD: error: inline assembly cannot be passed on with i24

; CHECK: OpCapability AsmINTEL
; CHECK: OpExtension "SPV_INTEL_inline_assembly"
; CHECK-NOT: SideEffectsINTEL
; CHECK: OpDecorate [[STORE:%.*]] SideEffectsINTEL
; CHECK-NOT: SideEffectsINTEL
; CHECK: [[TARGET:%.*]] = OpAsmTargetINTEL "spir64-unknown-unknown"
; CHECK: [[SPLIT:%.*]] = OpAsmINTEL [[PAIR:%[^ ]*]] {{.*}} [[TARGET]] "split $0 $1 $2" "=rw,=rw,rw"
; CHECK: [[SIGNATURE:%.*]] = OpTypeFunction %void %_ptr_CrossWorkgroup_float %uint
; CHECK: [[STORE]] = OpAsmINTEL %void [[SIGNATURE]] [[TARGET]] "store $0 $1" "=*m,rw"
; CHECK: OpAsmCallINTEL [[PAIR]] [[SPLIT]] %x
; CHECK: OpAsmCallINTEL %void [[STORE]]
target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, i64 %x) {
  %pair = call { i32, i32 } asm "split $0 $1 $2", "=rw,=rw,rw"(i64 %x)
  %high = extractvalue { i32, i32 } %pair, 1
  call void asm sideeffect "store $0 $1", "=*m,rw"(ptr addrspace(1) elementtype(float) %out, i32 %high)
  ;ODD call void asm "use $0", "rw"(i24 1)
  ret void
}
