; Where pointers to variables of address space 0 mix with those to allocas, all become generic.
; The expected values are those of lli.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"

%node = type { i32, ptr }

@tail = internal constant %node { i32 20, ptr null }
@head = internal global %node { i32 300, ptr @tail }

define internal spir_func i32 @total(ptr byval(%node) %first) noinline {
entry:
  br label %loop
loop:
  %node = phi ptr [ %first, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %added, %loop ]
  %whole = load %node, ptr %node
  %value = extractvalue %node %whole, 0
  %next = extractvalue %node %whole, 1
  %added = add i32 %sum, %value
  %is_last = icmp eq ptr %next, null
  br i1 %is_last, label %done, label %loop
done:
  store i32 0, ptr %first
  ret i32 %added
}

define internal spir_func ptr @list() noinline {
  ret ptr @head
}

; KERNEL: lists
; EXPECT: 321 320 300 0
define spir_kernel void @lists(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in, align 4
  %own = alloca %node
  %list = call spir_func ptr @list()
  store i32 %one, ptr %own
  %link = getelementptr %node, ptr %own, i64 0, i32 1
  store ptr %list, ptr %link
  %all = call spir_func i32 @total(ptr byval(%node) %own)
  store i32 %all, ptr addrspace(1) %out, align 4
  %rest = call spir_func i32 @total(ptr byval(%node) %list)
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %rest, ptr addrspace(1) %out.1, align 4
  %kept = load i32, ptr @head
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %kept, ptr addrspace(1) %out.2, align 4
  ret void
}
