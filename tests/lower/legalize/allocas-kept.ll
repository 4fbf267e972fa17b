; An alloca in a loop whose addresses are all kept is an error, unless the stack can grow.
; DEFINE: %{refused} = not %spry - -o %t.spv 2>&1 | FileCheck %s
; RUN: sed 's/;STORE//' %s | %{refused}
; RUN: sed 's/;CALL//' %s | %{refused}
; RUN: sed 's/;IMPORT//' %s | %{refused}
; RUN: sed 's/;PHI//' %s | %{refused}
; RUN: sed 's/;CALL//' %s | llvm-as | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=BITCODE
; RUN: sed 's/;CALL//' %s | %run --spirv-ext=+SPV_INTEL_variable_length_array -
; BITCODE: error: this alloca is in a loop
; EXPECT: 10
target triple = "spirv64-unknown-unknown"

declare spir_func void @imported(ptr, ptr)

define internal spir_func void @pass_on(ptr %place, ptr %p) {
  call spir_func void @keep(ptr %place, ptr %p)
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %one = load i32, ptr addrspace(1) %in
  %count = mul i32 %one, 4
  %list = alloca [8 x ptr]
  %mark = call ptr @llvm.stacksave()
  br label %push
push:
  %i = phi i32 [ 0, %entry ], [ %next, %push ]
  ;PHI %previous = phi ptr [ %list, %entry ], [ %node, %push ]
; CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this alloca is in a loop and its address may be kept
  %node = alloca i32
  %next = add i32 %i, 1
  store i32 %next, ptr %node
  %place = getelementptr ptr, ptr %list, i32 %i
  ;STORE store ptr %node, ptr %place
  ;CALL call spir_func void @pass_on(ptr %place, ptr %node)
  ;IMPORT call spir_func void @imported(ptr %place, ptr %node)
  ;PHI store i32 0, ptr %previous
  %more = icmp ult i32 %next, %count
  br i1 %more, label %push, label %walk
walk:
  %k = phi i32 [ 0, %push ], [ %k1, %walk ]
  %sum = phi i32 [ 0, %push ], [ %added, %walk ]
  %slot = getelementptr ptr, ptr %list, i32 %k
  %p = load ptr, ptr %slot
  %value = load i32, ptr %p
  %added = add i32 %sum, %value
  %k1 = add i32 %k, 1
  %again = icmp ult i32 %k1, %count
  br i1 %again, label %walk, label %done
done:
  store i32 %added, ptr addrspace(1) %out
  call void @llvm.stackrestore(ptr %mark)
  ret void
}

define internal spir_func void @keep(ptr %place, ptr %p) {
  store ptr %p, ptr %place
  ret void
}
