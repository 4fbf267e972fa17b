; A run-time size is replaced by its bound, and an alloca in a loop needs no new memory if no
; address outlives its iteration.
; The expected values are those of lli.
; RUN: %run %s
; RUN: llvm-as %s -o - | %run -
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

define internal spir_func void @twice(ptr %p) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %again = load ptr, ptr %slot
  call spir_func void @add_to_itself(ptr %again)
  ret void
}

; One callee is compiled before the kernel, and one after it. %place is overwritten before each use.
; KERNEL: passed_down
; EXPECT: 20 0
define spir_kernel void @passed_down(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in
  %place = alloca ptr
  br label %loop
loop:
  %i = phi i32 [ %one, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %cell = alloca i32
  store i32 %i, ptr %cell
  store ptr %cell, ptr %place
  %p = load ptr, ptr %place
  call spir_func void @twice(ptr %p)
  %value = load i32, ptr %cell
  %added = add i32 %sum, %value
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, 4
  br i1 %again, label %loop, label %done
done:
  store i32 %added, ptr addrspace(1) %out
  ret void
}

define internal spir_func void @add_to_itself(ptr %p) {
  %value = load i32, ptr %p
  %sum = add i32 %value, %value
  store i32 %sum, ptr %p
  ret void
}

define internal spir_func void @keep(ptr %place, ptr %p) {
  store ptr %p, ptr %place
  ret void
}

; The address is kept, but each iteration frees its memory.
; KERNEL: restored
; EXPECT: 10 0
define spir_kernel void @restored(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in
  %place = alloca ptr
  %saved = alloca ptr
  br label %loop
loop:
  %i = phi i32 [ %one, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %mark = call ptr @llvm.stacksave()
  store ptr %mark, ptr %saved
  %cell = alloca i32
  store i32 %i, ptr %cell
  call spir_func void @keep(ptr %place, ptr %cell)
  %p = load ptr, ptr %place
  %value = load i32, ptr %p
  %added = add i32 %sum, %value
  %reloaded = load ptr, ptr %saved
  call void @llvm.stackrestore(ptr %reloaded)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, 4
  br i1 %again, label %loop, label %done
done:
  store i32 %added, ptr addrspace(1) %out
  ret void
}
