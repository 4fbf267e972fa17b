; A variable that the host finds by name keeps that name in either form, even if no kernel uses it.
; REQUIRES: new-validator
; DEFINE: %{both} = --spirv-ext=+SPV_INTEL_global_variable_host_access,+SPV_INTEL_global_variable_decorations
; RUN: %dis %s %{both} 2>%t.err | FileCheck %s
; RUN: FileCheck %s --check-prefix=FPGA < %t.err
; RUN: %dis %s %{both} --entry=test | FileCheck %s
; RUN: not %spry %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=FORBIDDEN
; RUN: not %spry %s %{both} --target-env=vulkan1.3 -o %t.spv 2>&1 | FileCheck %s --check-prefix=VULKAN
; CHECK: OpExtension "SPV_INTEL_global_variable_host_access"
; CHECK-DAG: OpDecorate %tally HostAccessINTEL ReadWriteINTEL "the tally"
; CHECK-DAG: OpDecorate %unused HostAccessINTEL ReadINTEL "unused"
; FPGA: warning: Decoration 6190 is left out
; FORBIDDEN: error: HostAccessINTEL needs SPV_INTEL_global_variable_host_access
; VULKAN: error: 'tally': on Vulkan, a variable that the host finds by name cannot be compiled

; spirv-val does not know the first form, which DPC++ writes, and `make test-sycl` runs.
; RUN: sed 's/i32 6188/i32 6147/' %s | %spry - %{both} -o %t.spv
; RUN: grep -aF SPV_INTEL_global_variable_decorations %t.spv && grep -aF 'the tally' %t.spv
target triple = "spir64-unknown-unknown"

@tally = addrspace(1) global i32 11, !spirv.Decorations !{!0, !1}
@unused = internal addrspace(1) global i32 5, !spirv.Decorations !{!2}

define spir_kernel void @test(ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) @tally
  store i32 %x, ptr addrspace(1) %out
  ret void
}

!0 = !{i32 6188, i32 3, !"the tally"}
!1 = !{i32 6190, i32 0}
!2 = !{i32 6188, i32 1, !"unused"}
