; A call whose type is not its callee's passes the same bytes.
; RUN: %run %s
; EXPECT: 3 1 2
target triple = "spir64-unknown-unknown"

define spir_func i32 @sum({ i32, i32 } %pair) noinline {
  %first = extractvalue { i32, i32 } %pair, 0
  %second = extractvalue { i32, i32 } %pair, 1
  %sum = add i32 %first, %second
  ret i32 %sum
}

define spir_func [2 x i32] @pair(ptr addrspace(1) %in) noinline {
  %pair = load [2 x i32], ptr addrspace(1) %in
  ret [2 x i32] %pair
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %joined = call spir_func i64 @pair(ptr addrspace(1) %in)
  %sum = call spir_func i32 @sum(i64 %joined)
  store i32 %sum, ptr addrspace(1) %out
  %rest = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i64 %joined, ptr addrspace(1) %rest, align 4
  ret void
}
