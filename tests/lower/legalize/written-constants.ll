; A write to a constant is legal where it never runs, so such a constant stays in global memory.
; RUN: %run %s
; EXPECT: 1 2 3 4
target triple = "spirv64-unknown-unknown"

@stored = private constant [2 x i32] [i32 0, i32 1]
@added = private constant [2 x i32] [i32 0, i32 2]
@exchanged = private constant [2 x i32] [i32 0, i32 3]
@cleared = private constant [2 x i32] [i32 0, i32 4]

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in
  %a = getelementptr i32, ptr @stored, i32 %one
  %b = getelementptr i32, ptr @added, i32 %one
  %c = getelementptr i32, ptr @exchanged, i32 %one
  %d = getelementptr i32, ptr @cleared, i32 %one
  %never = icmp eq i32 %one, 0
  br i1 %never, label %write, label %read
write:
  store i32 9, ptr %a
  atomicrmw add ptr %b, i32 9 monotonic
  cmpxchg ptr %c, i32 0, i32 9 monotonic monotonic
  call void @llvm.memset.p0.i32(ptr %d, i8 9, i32 4, i1 false)
  br label %read
read:
  %first = load i32, ptr %a
  %second = load i32, ptr %b
  %third = load i32, ptr %c
  %fourth = load i32, ptr %d
  %v1 = insertelement <4 x i32> poison, i32 %first, i32 0
  %v2 = insertelement <4 x i32> %v1, i32 %second, i32 1
  %v3 = insertelement <4 x i32> %v2, i32 %third, i32 2
  %v4 = insertelement <4 x i32> %v3, i32 %fourth, i32 3
  store <4 x i32> %v4, ptr addrspace(1) %out
  ret void
}
