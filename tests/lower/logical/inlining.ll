; Functions that take pointers are inlined, whatever their blocks and returns are like.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s \
; RUN:   | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=3,0,0,0,0,0,0,0 | FileCheck %s
; CHECK: data: 3 9 10 20 6 103 3 7
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@name = private constant [5 x i8] c"data\00"

define internal ptr addrspace(11) @cell(i32 %index) {
  %buffer = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 %index)
  ret ptr addrspace(11) %cell
}

define internal void @put(i32 %index, i32 %value) {
  %cell = call ptr addrspace(11) @cell(i32 %index)
  store i32 %value, ptr addrspace(11) %cell
  ret void
}

define internal i32 @square(i32 %x) {
  %y = mul i32 %x, %x
  ret i32 %y
}

define internal i32 @apply(ptr %f, i32 %x) {
  %y = call i32 %f(i32 %x)
  ret i32 %y
}

define internal i32 @two_returns(ptr %p, i32 %limit) {
  %x = load i32, ptr %p
  %is_small = icmp ult i32 %x, %limit
  br i1 %is_small, label %small, label %large
small:
  ret i32 10
large:
  ret i32 20
}

; The return comes before the loop's body, and its value is defined further down.
define internal i32 @sum_up_to(ptr %p) {
entry:
  br label %test
done:
  ret i32 %sum
test:
  %i = phi i32 [0, %entry], [%next, %body]
  %sum = phi i32 [0, %entry], [%more, %body]
  %count = load i32, ptr %p
  %is_done = icmp eq i32 %i, %count
  br i1 %is_done, label %done, label %body
body:
  %next = add i32 %i, 1
  %more = add i32 %sum, %next
  br label %test
}

define internal i32 @change_copy(ptr byval(i32) %p) {
  %x = load i32, ptr %p
  %y = add i32 %x, 100
  store i32 %y, ptr %p
  ret i32 %y
}

define internal i32 @never_returns(ptr %p) {
  unreachable
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %p = alloca i32
  %cell = call ptr addrspace(11) @cell(i32 0)
  %x = load i32, ptr addrspace(11) %cell
  store i32 %x, ptr %p
  %square = call i32 @apply(ptr @square, i32 %x)
  call void @put(i32 1, i32 %square)
  %small = call i32 @two_returns(ptr %p, i32 4)
  call void @put(i32 2, i32 %small)
  %large = call i32 @two_returns(ptr %p, i32 3)
  call void @put(i32 3, i32 %large)
  %sum = call i32 @sum_up_to(ptr %p)
  call void @put(i32 4, i32 %sum)
  %changed = call i32 @change_copy(ptr byval(i32) %p)
  call void @put(i32 5, i32 %changed)
  %same = load i32, ptr %p
  call void @put(i32 6, i32 %same)
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %stop, label %end
stop:
  %nothing = call i32 @never_returns(ptr %p)
  br label %end
end:
  %last = phi i32 [%nothing, %stop], [7, %entry]
  call void @put(i32 7, i32 %last)
  ret void
}
