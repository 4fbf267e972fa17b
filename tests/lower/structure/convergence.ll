; Which lanes a wave operation sees is decided by its token, whatever shares its block. The four
; lanes leave each loop in the rounds 1, 3, 1 and 2.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s \
; RUN:   | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=1,3,1,2$(printf ",0%%.0s" {1..13}) | FileCheck %s
; CHECK: data: 1 3 1 2 42 41 42 41 42 41 42 41 432 431 432 411 0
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

define internal i32 @digits(i32 %high, i32 %low) {
  %tens = mul i32 %high, 10
  %number = add i32 %tens, %low
  ret i32 %number
}

; The optimiser joins the block before a `break` with the one after the loop.
define internal i32 @in_one_block(i32 %key) convergent {
entry:
  %outside = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %round = phi i32 [0, %entry], [%next, %loop]
  %inside = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %outside)]
  %next = add i32 %round, 1
  %leaves = icmp eq i32 %round, %key
  br i1 %leaves, label %done, label %loop
done:
  %some = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %inside)]
  %all = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %outside)]
  %counts = call i32 @digits(i32 %all, i32 %some)
  ret i32 %counts
}

; It is inlined, since it takes a pointer, and returns from within its loop.
define internal i32 @count_equals(ptr addrspace(11) %cell) convergent {
entry:
  %outside = call token @llvm.experimental.convergence.entry()
  %key = load i32, ptr addrspace(11) %cell
  br label %loop
loop:
  %round = phi i32 [0, %entry], [%next, %loop]
  %inside = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %outside)]
  %next = add i32 %round, 1
  %leaves = icmp eq i32 %round, %key
  br i1 %leaves, label %done, label %loop
done:
  %some = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %inside)]
  ret i32 %some
}

; Lanes with an odd key come to the inner loop in the first turn, and the others in the sixth.
define internal i32 @out_of_two_loops(i32 %key) convergent {
entry:
  %outside = call token @llvm.experimental.convergence.entry()
  %is_odd = trunc i32 %key to i1
  %last = select i1 %is_odd, i32 0, i32 5
  br label %outer
outer:
  %turn = phi i32 [0, %entry], [%next_turn, %latch]
  %between = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %outside)]
  %next_turn = add i32 %turn, 1
  %is_last = icmp eq i32 %turn, %last
  br i1 %is_last, label %inner, label %latch
latch:
  br label %outer
inner:
  %round = phi i32 [0, %outer], [%next, %inner]
  %inside = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %between)]
  %next = add i32 %round, 1
  %leaves = icmp eq i32 %round, %key
  br i1 %leaves, label %done, label %inner
done:
  %few = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %inside)]
  %some = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %between)]
  %all = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %outside)]
  %high = call i32 @digits(i32 %all, i32 %some)
  %counts = call i32 @digits(i32 %high, i32 %few)
  ret i32 %counts
}

define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %token = call token @llvm.experimental.convergence.entry()
  %cell = call ptr addrspace(11) @cell(i32 0)
  %key = load i32, ptr addrspace(11) %cell

  %first = call i32 @in_one_block(i32 %key) ["convergencectrl"(token %token)]
  %cell1 = call ptr addrspace(11) @cell(i32 1)
  store i32 %first, ptr addrspace(11) %cell1

  %some = call i32 @count_equals(ptr addrspace(11) %cell) ["convergencectrl"(token %token)]
  %all = call i32 @llvm.spv.wave.active.countbits(i1 true) ["convergencectrl"(token %token)]
  %second = call i32 @digits(i32 %all, i32 %some)
  %cell2 = call ptr addrspace(11) @cell(i32 2)
  store i32 %second, ptr addrspace(11) %cell2

  %third = call i32 @out_of_two_loops(i32 %key) ["convergencectrl"(token %token)]
  %cell3 = call ptr addrspace(11) @cell(i32 3)
  store i32 %third, ptr addrspace(11) %cell3
  ret void
}
