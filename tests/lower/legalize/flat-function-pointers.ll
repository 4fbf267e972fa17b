; A virtual call, as C++ and Rust write it: the table, its functions and the object share space 0.
; RUN: %run %s --spirv-ext=+SPV_INTEL_function_pointers
; RUN: not %spry %s -o %t.spv 2>&1 | grep 'needs SPV_INTEL_function_pointers'
; EXPECT: 42 40
target triple = "spirv64-unknown-unknown"

@table = internal constant [2 x ptr] [ptr @get, ptr @twice]
@object = internal global { ptr, i32 } { ptr @table, i32 21 }

define internal i32 @get(ptr %self) {
  %field = getelementptr { ptr, i32 }, ptr %self, i32 0, i32 1
  %value = load i32, ptr %field
  ret i32 %value
}

define internal i32 @twice(ptr %self) {
  %value = call i32 @get(ptr %self)
  %doubled = shl i32 %value, 1
  ret i32 %doubled
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %table = load ptr, ptr @object
  %slot = getelementptr ptr, ptr %table, i32 %one
  %method = load ptr, ptr %slot
  %first = call i32 %method(ptr @object)
  store i32 %first, ptr addrspace(1) %out

  %local = alloca { ptr, i32 }
  store { ptr, i32 } { ptr null, i32 40 }, ptr %local
  %is_same = icmp eq ptr %method, @twice
  %chosen = select i1 %is_same, ptr @get, ptr %method
  %second = call i32 %chosen(ptr %local)
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}
