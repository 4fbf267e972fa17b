; The pass only notes the variable, so that a later one replaces its load.
; RUN: %compile %s --print-after=read_system_variables --print-after=find_system_variables 2>&1 \
; RUN:   | FileCheck %s
; CHECK: ; After find_system_variables
; CHECK: @__spirv_BuiltInWorkgroupId = external
; CHECK: ; After read_system_variables
; CHECK-NOT: load
; CHECK: call <3 x i64>
target triple = "spirv64"

@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>

define spir_kernel void @k(ptr addrspace(1) %out) {
  %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId
  store <3 x i64> %ids, ptr addrspace(1) %out
  ret void
}
