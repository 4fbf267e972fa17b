; Casts between named address spaces. A round trip vanishes, and one to space 0 that stays is generic.
; The expected values are those of lli.
; RUN: %run %s 2>&1 | count 0
target triple = "spirv64-unknown-unknown"

@limits = internal addrspace(2) constant [2 x i32] [i32 10, i32 20]

define internal spir_func i32 @read(ptr %flat) noinline {
  %value = load i32, ptr %flat
  ret i32 %value
}

; KERNEL: casts
; EXPECT: 2 20 2 0
define spir_kernel void @casts(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in, align 4
  %flat = addrspacecast ptr addrspace(1) %in to ptr
  %second = getelementptr i32, ptr %flat, i32 %one
  %global = addrspacecast ptr %second to ptr addrspace(1)
  %two = load i32, ptr addrspace(1) %global
  store i32 %two, ptr addrspace(1) %out, align 4
  %limit_address = getelementptr i32, ptr addrspace(4) addrspacecast (ptr addrspace(2) @limits to ptr addrspace(4)), i32 %one
  %limit = load i32, ptr addrspace(4) %limit_address
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %limit, ptr addrspace(1) %out.1, align 4
  %passed = call spir_func i32 @read(ptr %second)
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %passed, ptr addrspace(1) %out.2, align 4
  ret void
}
