; Addresses and expressions in initialisers, in any order of definition.
; RUN: %run %s
; RUN: spirv-dis %t.spv | grep "OpDecorate %numbers Alignment 4"
target triple = "spirv64-unknown-unknown"

@index = addrspace(1) global { ptr addrspace(1), ptr addrspace(4) } {
  ptr addrspace(1) getelementptr ([3 x i32], ptr addrspace(1) @numbers, i64 0, i64 2),
  ptr addrspace(4) addrspacecast (ptr addrspace(1) @middle to ptr addrspace(4)) }
@middle = internal addrspace(1) global ptr addrspace(1) @numbers
@numbers = internal addrspace(1) global [3 x i32] [i32 11, i32 22, i32 33]

; EXPECT: 33 11
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %last = load ptr addrspace(1), ptr addrspace(1) @index
  %a = load i32, ptr addrspace(1) %last
  store i32 %a, ptr addrspace(1) %out
  %generic = load ptr addrspace(4), ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @index, i64 8)
  %first = load ptr addrspace(1), ptr addrspace(4) %generic
  %b = load i32, ptr addrspace(1) %first
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %b, ptr addrspace(1) %second
  ret void
}
