; A trap ends the work-item through a function pointer too. Of the two runtimes, Intel's has those.
; RUN: %compile %s --spirv-ext=+SPV_INTEL_function_pointers
; RUN: if [[ $OCL_ICD_VENDORS == *intel* ]]; then clrun %t.spv %s; fi
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare void @llvm.trap()

define internal spir_func i32 @doubled(i32 %n) {
  %result = mul i32 %n, 2
  ret i32 %result
}

define internal spir_func i32 @unless_three(i32 %n) {
  %bad = icmp eq i32 %n, 3
  br i1 %bad, label %fails, label %passes
fails:
  call void @llvm.trap()
  unreachable
passes:
  ret i32 %n
}

; KERNEL: test global=6 local=1 u32[6]
; EXPECT: 100 101 104 0 108 105
define spir_kernel void @test(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %n = trunc i64 %id to i32
  %odd = trunc i64 %id to i1
  %callee = select i1 %odd, ptr @unless_three, ptr @doubled
  %value = call spir_func i32 %callee(i32 %n)
  %result = add i32 %value, 100
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %result, ptr addrspace(1) %at
  ret void
}
