; The load of a system variable becomes a call to its builtin.
; RUN: %compile %s --print-after=read_system_variables 2>&1 | FileCheck %s
; CHECK: ; After read_system_variables
; CHECK: [[IDS:%.+]] = call <3 x i64> @_Z26__spirv_BuiltInWorkgroupIdv()
; CHECK-NEXT: store <3 x i64> [[IDS]]
target triple = "spirv64"

@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>

define spir_kernel void @k(ptr addrspace(1) %out) {
  %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInWorkgroupId
  store <3 x i64> %ids, ptr addrspace(1) %out
  ret void
}
