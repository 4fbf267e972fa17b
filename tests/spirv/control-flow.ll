; Any block order, irreducible loops, duplicate edges, selects of aggregates and called kernels.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spirv64-unknown-unknown"

; KERNEL: irreducible
; 1 gives 4, 16, 52 and 160.
; EXPECT: 160
define spir_kernel void @irreducible(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %n = load i32, ptr addrspace(1) %in
  %odd = trunc i32 %n to i1
  br i1 %odd, label %second, label %first
done:
  store i32 %tripled, ptr addrspace(1) %out
  ret void
dead:
  br label %first
first:
  %a = phi i32 [ %n, %0 ], [ %tripled, %second ], [ 99, %dead ]
  %more = add i32 %a, 1
  br label %second
second:
  %b = phi i32 [ %n, %0 ], [ %more, %first ]
  %times = mul i32 %b, 3
  %tripled = add i32 %times, 1
  %again = icmp ult i32 %tripled, 100
  br i1 %again, label %first, label %done
}

; KERNEL: switches
; EXPECT: 7 20
define spir_kernel void @switches(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %n = load i64, ptr addrspace(1) %in
  switch i64 %n, label %other [ i64 5, label %join
                                i64 8589934593, label %join ]
other:
  br label %join
join:
  %which = phi i32 [ 7, %0 ], [ 7, %0 ], [ 9, %other ]
  store i32 %which, ptr addrspace(1) %out
  %is7 = icmp eq i32 %which, 7
  %pair = select i1 %is7, { i32, <2 x i32> } { i32 20, <2 x i32> <i32 1, i32 2> },
                          { i32, <2 x i32> } zeroinitializer
  %first = extractvalue { i32, <2 x i32> } %pair, 0
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %first, ptr addrspace(1) %second
  ret void
}

; A kernel that another calls is still an entry point, through a twin.
; CHECK: OpEntryPoint Kernel %irreducible "irreducible"
; KERNEL: caller
; EXPECT: 175
define spir_kernel void @caller(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call spir_kernel void @irreducible(ptr addrspace(1) %out, ptr addrspace(1) %in)
  %old = load i32, ptr addrspace(1) %out
  %new = add i32 %old, 15
  store i32 %new, ptr addrspace(1) %out
  ret void
}

; CHECK: OpLoopMerge {{.*}} DontUnroll
; CHECK: OpLoopMerge {{.*}} Unroll
; KERNEL: hints
; EXPECT: 5 8
define spir_kernel void @hints(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  br label %one
one:
  %i = phi i32 [ 0, %0 ], [ %i1, %one ]
  %i1 = add i32 %i, 1
  %c = icmp ult i32 %i1, 5
  br i1 %c, label %one, label %two, !llvm.loop !0
two:
  %j = phi i32 [ 0, %one ], [ %j1, %latch ]
  %d = icmp ult i32 %j, 8
  br i1 %d, label %latch, label %end
latch:
  %j1 = add i32 %j, 2
  br label %two, !llvm.loop !1
end:
  store i32 %i1, ptr addrspace(1) %out
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %j, ptr addrspace(1) %second
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 4}}
