; A parameter becomes a global or a load, and an ID counts from the start of the whole launch.
; RUN: %compile %s --target-env=vulkan1.2 --print-after=lower_kernel_interfaces 2>&1 | FileCheck %s
; CHECK: define {{.*}}void @k()
; CHECK: [[N:%.*]] = load i32, ptr addrspace(13)
; CHECK: [[START:%.*]] = load <3 x i32>, ptr addrspace(13)
; CHECK: [[OWN:%.*]] = system_value {{.*}}GlobalInvocationId
; CHECK: add <3 x i32> [[OWN]], [[START]]
; CHECK: [[AT:%.*]] = getelementptr i32, ptr addrspace(1) @
; CHECK: store i32 [[N]], ptr addrspace(1) [[AT]]
target triple = "spirv64-unknown-unknown"

declare i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %n, ptr addrspace(1) %at
  ret void
}
