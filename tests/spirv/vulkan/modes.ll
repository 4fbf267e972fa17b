; An execution mode that the module asks for is written once, or is an error.
; REQUIRES: new-validator
; DEFINE: %{with} = sed -e '/^!9/s/MODE/'"$mode"/ %s
; DEFINE: %{refuse} = %{with} | not %spry - --spirv-ext=+all -o %t.spv 2>&1 | FileCheck %s
; RUN: mode='i32 4461, i32 32'; %{with} | %dis - --spirv-ext=+all \
; RUN:   | FileCheck %s --implicit-check-not=OpExecutionMode
; RUN: mode='i32 9'; %{with} | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=EXTENSION
; RUN: mode='i32 4460, i32 32'; %{refuse} --check-prefix=CONFLICT
; RUN: mode='i32 4462, i32 8'; %{refuse} --check-prefix=WIDTH
; RUN: mode='i32 8'; %{refuse} --check-prefix=UNKNOWN
; RUN: mode='i32 9'; %{with} | sed 's/"pixel"/"vertex"/' | not %spry - -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=STAGE
; CHECK: OpExtension "SPV_KHR_maximal_reconvergence"
; CHECK-DAG: OpExecutionMode %main OriginUpperLeft
; CHECK-DAG: OpExecutionMode %main EarlyFragmentTests
; CHECK-DAG: OpExecutionMode %main DenormPreserve 32
; CHECK-DAG: OpExecutionMode %main SignedZeroInfNanPreserve 32
; CHECK-DAG: OpExecutionMode %main MaximallyReconvergesKHR
; EXTENSION: error: maximal reconvergence needs SPV_KHR_maximal_reconvergence
; CONFLICT: error: the execution mode DenormFlushToZero of 'main' contradicts
; WIDTH: error: the execution mode RoundingModeRTE of 'main' needs a width
; UNKNOWN: error: the execution mode OriginLowerLeft of 'main' is not one
; STAGE: error: the execution mode EarlyFragmentTests of 'main' needs a fragment shader
target triple = "spirv1.6-unknown-vulkan1.3"

define void @main() "hlsl.shader"="pixel" "enable-maximal-reconvergence"="true" {
  %r = fmul float 1.0, 0.0
  ret void
}

!spirv.ExecutionMode = !{!0, !1, !9}
!0 = !{ptr @main, i32 9}
!1 = !{ptr @main, i32 4459, i32 32}
!9 = !{ptr @main, MODE}
