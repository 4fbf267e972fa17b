; A trap ends its own invocation, from any depth of calls and loops. The invocations hold 1 to 4.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s \
; RUN:   | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=1,2,3,4,0,0,0,0,0,0,0,0 | FileCheck %s
; CHECK: data: 1 2 3 4 10 20 0 40 11 0 0 41
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@name = private constant [5 x i8] c"data\00"

define internal ptr addrspace(11) @cell(i32 %row) {
  %buffer = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %lane = call i32 @llvm.spv.flattened.thread.id.in.group()
  %start = mul i32 %row, 4
  %index = add i32 %start, %lane
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 %index)
  ret ptr addrspace(11) %cell
}

define internal void @put(i32 %row, i32 %value) {
  %cell = call ptr addrspace(11) @cell(i32 %row)
  store i32 %value, ptr addrspace(11) %cell
  ret void
}

define internal i32 @tenfold_unless(i32 %x, i32 %bad) {
  %is_bad = icmp eq i32 %x, %bad
  br i1 %is_bad, label %trap, label %go
trap:
  call void @llvm.trap()
  unreachable
go:
  %y = mul i32 %x, 10
  ret i32 %y
}

define internal i32 @in_a_loop(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %y = call i32 @tenfold_unless(i32 %x, i32 %i)
  %next = add i32 %i, 2
  %goes_on = icmp ult i32 %next, 3
  br i1 %goes_on, label %loop, label %done
done:
  %z = add i32 %y, 1
  ret i32 %z
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %cell = call ptr addrspace(11) @cell(i32 0)
  %key = load i32, ptr addrspace(11) %cell
  %first = call i32 @tenfold_unless(i32 %key, i32 3)
  call void @put(i32 1, i32 %first)
  %second = call i32 @in_a_loop(i32 %key)
  call void @put(i32 2, i32 %second)
  ret void
}
