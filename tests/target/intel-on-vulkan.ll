; Of Intel's extensions, Vulkan has the one for integer functions and no other, even by name.
; RUN: grep -v 'call.*BuiltIn' %s | %dis - --target-env=vulkan1.3 --spirv-ext=+all | FileCheck %s
; RUN: not %spry %s --target-env=vulkan1.3 --spirv-ext=+all,+SPV_INTEL_hw_thread_queries -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OTHER
; CHECK: OpUAverageINTEL
; OTHER: error: {{.*}} needs SPV_INTEL_hw_thread_queries, which is for OpenCL and not for Vulkan
target triple = "spirv64-unknown-unknown"

declare i32 @__spirv_UAverageINTEL(i32, i32)
declare i32 @__spirv_BuiltInSubDeviceIDINTEL()

define spir_kernel void @test(ptr addrspace(1) %out, i32 %a) {
  %mean = call i32 @__spirv_UAverageINTEL(i32 %a, i32 2)
  store i32 %mean, ptr addrspace(1) %out
  %id = call i32 @__spirv_BuiltInSubDeviceIDINTEL()
  store i32 %id, ptr addrspace(1) %out ; of the call to the BuiltIn
  ret void
}
