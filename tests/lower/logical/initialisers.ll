; Constants may point at each other, and a pointer that an integer only carries keeps its root.
; RUN: %run --target-env=vulkan1.3 --verify-each %s
; RUN: %spry --target-env=vulkan1.3 %s --print-after=promote_stack_slots -o %t.spv 2>&1 | FileCheck %s
; CHECK: load i32, ptr addrspace(1) @
; CHECK: store <3 x i32> %{{.*}}, ptr addrspace(1) @
; EXPECT: 7 9 1
target triple = "spirv64"

@first = internal constant { i32, ptr } { i32 7, ptr getelementptr (i8, ptr @second, i64 8) }
@second = internal constant { ptr, i32 } { ptr getelementptr (i8, ptr @first, i64 8), i32 9 }

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slot = alloca [2 x i64]
  %other = getelementptr i8, ptr %slot, i64 8
  %out.number = ptrtoint ptr addrspace(1) %out to i64
  store i64 %out.number, ptr %slot
  store ptr addrspace(1) %in, ptr %other
  %to = load ptr addrspace(1), ptr %slot
  %in.number = load i64, ptr %other
  %from = inttoptr i64 %in.number to ptr addrspace(1)
  %link = load ptr, ptr @second
  %start = getelementptr i8, ptr %link, i64 -8
  %seven = load i32, ptr %start
  %back = load ptr, ptr getelementptr (i8, ptr @first, i64 8)
  %nine = load i32, ptr %back
  %one = load i32, ptr addrspace(1) %from
  %a = insertelement <3 x i32> poison, i32 %seven, i32 0
  %b = insertelement <3 x i32> %a, i32 %nine, i32 1
  %c = insertelement <3 x i32> %b, i32 %one, i32 2
  store <3 x i32> %c, ptr addrspace(1) %to, align 4
  ret void
}
