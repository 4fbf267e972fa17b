; Intel's GPU compiler misreads an entry point that lists an id above 65535. The first function is
; only there to use up ids before the built-in variable is needed.
; RUN: %compile %s
; RUN: spirv-dis --raw-id %t.spv | FileCheck %s
; RUN: gpu-build %t.spv
; CHECK: OpEntryPoint Kernel %{{[0-9]{5,} "test" %[0-9][0-9]?$}}
target triple = "spirv64-unknown-unknown"

define spir_func void @filler(ptr addrspace(1) %p) {
  %a = load <16384 x i32>, ptr addrspace(1) %p, align 4
  %b = mul <16384 x i32> %a, %a
  %c = xor <16384 x i32> %a, %b
  store <16384 x i32> %c, ptr addrspace(1) %p, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 1, ptr addrspace(1) %at
  ret void
}
