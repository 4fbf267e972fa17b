; A handle that is copied as an integer stays known, through choices, loops and arrays.
; DEFINE: %{source} = sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s
; RUN: %{source} | %compile - --verify-each --reflect=%t.json
; RUN: %pipeline vkrun %t a=1,0,0,0,0,0 b=0,0,0,0,0,0 | FileCheck %s
; CHECK: a: 1 1 0 0 4 0
; CHECK: b: 0 0 2 3 0 5

; Its bits mean nothing, so they cannot be computed with or shown.
; RUN: %{source} | sed 's/freeze i64 %%bits.a/add i64 %%bits.a, 1/' \
; RUN:   | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=BITS
; RUN: %{source} | sed 's/icmp eq i32 %%one, 1/icmp ne i64 %%bits.a, 1/' \
; RUN:   | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=BITS
; BITS: error: memory that holds {{.*}}, but a handle has no bits
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@a = private constant [2 x i8] c"a\00"
@b = private constant [2 x i8] c"b\00"

define internal void @mark(ptr %slot, i32 %n) {
  %buffer = load BUFFER, ptr %slot
  %place = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 %n)
  store i32 %n, ptr addrspace(11) %place
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %first = alloca BUFFER
  %second = alloca BUFFER
  %copy = alloca BUFFER
  %list = alloca [2 x BUFFER]
  %a = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @a)
  %b = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @b)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %a, i32 0)
  %one = load i32, ptr addrspace(11) %start
  store BUFFER %a, ptr %first
  store BUFFER %b, ptr %second
  %bits.a = load i64, ptr %first
  %bits.b = load i64, ptr %second

  %frozen = freeze i64 %bits.a
  store i64 %frozen, ptr %copy
  call void @mark(ptr %copy, i32 1)

  %is_one = icmp eq i32 %one, 1
  %chosen = select i1 %is_one, i64 %bits.b, i64 %bits.a
  store i64 %chosen, ptr %copy
  call void @mark(ptr %copy, i32 2)
  br label %swap

swap:
  %i = phi i32 [ 0, %entry ], [ %next, %swap ]
  %this = phi i64 [ %bits.a, %entry ], [ %that, %swap ]
  %that = phi i64 [ %bits.b, %entry ], [ %this, %swap ]
  %element = getelementptr BUFFER, ptr %list, i32 %i
  store i64 %this, ptr %element
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %one
  br i1 %more, label %swap, label %use

use:
  %indexed = getelementptr BUFFER, ptr %list, i32 %one
  %bits.indexed = load i64, ptr %indexed
  store i64 %bits.indexed, ptr %copy
  call void @mark(ptr %copy, i32 3)
  call void @mark(ptr %list, i32 4)

  %from = select i1 %is_one, ptr %second, ptr %first
  %to = select i1 %is_one, ptr %list, ptr %copy
  call void @llvm.memcpy(ptr align 4 %to, ptr align 4 %from, i64 8, i1 false)
  call void @mark(ptr %list, i32 5)
  ret void
}
