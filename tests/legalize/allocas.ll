; A run-time size is replaced by its bound, and an alloca in a loop gives new memory each time.
; The expected values are those of lli.
; RUN: %run %s 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

; KERNEL: bounded
; EXPECT: 5 0
define spir_kernel void @bounded(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in, align 4
  %wanted = mul i32 %one, 1000
  %limited = call i32 @llvm.umin.i32(i32 %wanted, i32 40)
  %count = add i32 %limited, 1
  %array = alloca i32, i32 %count
  %other = alloca i32
  %last = getelementptr i32, ptr %array, i32 %limited
  store volatile i32 5, ptr %last
  store volatile i32 6, ptr %other
  %five = load volatile i32, ptr %last
  store i32 %five, ptr addrspace(1) %out, align 4
  ret void
}

; KERNEL: kept
; EXPECT: 4950 0
define spir_kernel void @kept(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in, align 4
  %start = alloca i32
  store i32 %one, ptr %start
  br label %loop
loop:
  %previous = phi ptr [ %start, %entry ], [ %fresh, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
; CHECK: allocas.ll:[[@LINE+1]]:{{[0-9]+}}: warning: this alloca is in a loop and its address is kept
  %fresh = alloca i32
  store i32 1000, ptr %fresh
  %value = load i32, ptr %previous
  %next = add i32 %value, 1
  store i32 %next, ptr %fresh
  %added = add i32 %sum, %value
  %again = icmp ult i32 %next, 100
  br i1 %again, label %loop, label %done
done:
  store i32 %added, ptr addrspace(1) %out, align 4
  ret void
}
