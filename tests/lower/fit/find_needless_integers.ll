; Indices, counters and tables that the optimiser has widened or narrowed need no capability.
; RUN: %compile %s --reflect=%t.json --print-after=find_needless_integers 2>&1 | FileCheck %s --check-prefix=IR
; RUN: grep '"features": \[\]' %t.json
; RUN: %pipeline vkrun %t push=1,5 out=0,0,0,0,0,0 | FileCheck %s
; A division of numbers that may be large keeps its type.
; RUN: sed 's/udiv i64 %count/udiv i64 %beyond/' %s | %dis - | grep 'OpCapability Int64'
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@push = external addrspace(13) externally_initialized global { i32, i32 }
@out = private constant [4 x i8] c"out\00"
@table = private addrspace(10) constant [4 x i8] c"\02\83\05\07", align 4

; CHECK: out: 3 -125 10 1 3 1
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %one = load i32, ptr addrspace(13) @push
  %five = load i32, ptr addrspace(13) getelementptr (i32, ptr addrspace(13) @push, i32 1)
  %out = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @out)
  %p0 = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %out, i32 0)
  %p1 = getelementptr i32, ptr addrspace(11) %p0, i64 1
  %p2 = getelementptr i32, ptr addrspace(11) %p0, i64 2
  %p3 = getelementptr i32, ptr addrspace(11) %p0, i64 3
  %p4 = getelementptr i32, ptr addrspace(11) %p0, i64 4
  %p5 = getelementptr i32, ptr addrspace(11) %p0, i64 5

; IR: extractelement <4 x i32> {{.*}}, i32 %
  %wide = zext nneg i32 %one to i64
  %prime = extractelement <4 x i32> <i32 2, i32 3, i32 5, i32 7>, i64 %wide
  store i32 %prime, ptr addrspace(11) %p0

  %at = getelementptr inbounds i8, ptr addrspace(10) @table, i64 %wide
  %byte = load i8, ptr addrspace(10) %at
  %entry.value = sext i8 %byte to i32
  store i32 %entry.value, ptr addrspace(11) %p1

  %count = zext i32 %five to i64
  %is.empty = icmp eq i32 %five, 0
  br i1 %is.empty, label %after, label %sum

; The test before the loop proves that the counter stays below the count.
; IR-NOT: phi i64
; IR: icmp eq i32
sum:
  %i = phi i64 [0, %entry], [%i.next, %sum]
  %total = phi i32 [0, %entry], [%total.next, %sum]
  %low = trunc i64 %i to i32
  %total.next = add i32 %total, %low
  store i32 %total.next, ptr addrspace(11) %p2
  %i.next = add i64 %i, 1
  %is.done = icmp eq i64 %i.next, %count
  br i1 %is.done, label %after, label %sum

; IR: udiv i32
after:
  %beyond = add i64 %count, 4294967289
  %third = udiv i64 %count, 3
  %third.low = trunc i64 %third to i32
  store i32 %third.low, ptr addrspace(11) %p3
  %some = call i32 @llvm.umax(i32 %five, i32 1)
  %some.wide = zext i32 %some to i64
  br label %again

; So does a count of at least one.
; IR-NOT: phi i64
; IR: icmp eq i32
again:
  %k = phi i64 [0, %after], [%k.next, %again]
  %k.next = add i64 %k, 1
  %is.last = icmp eq i64 %k.next, %some.wide
  br i1 %is.last, label %cross, label %again

; This counter passes 2^32, so it is held in two words.
; IR: phi i64
; IR: icmp ult i64
cross:
  %j = phi i64 [%beyond, %again], [%j.next, %cross]
  %rounds = phi i32 [1, %again], [%rounds.next, %cross]
  store i32 %rounds, ptr addrspace(11) %p4
  %rounds.next = add i32 %rounds, 1
  %j.next = add i64 %j, 1
  %goes.on = icmp ult i64 %j.next, 4294967297
  br i1 %goes.on, label %cross, label %end

end:
  %high = lshr i64 %j, 32
  %high.low = trunc i64 %high to i32
  store i32 %high.low, ptr addrspace(11) %p5
  ret void
}
