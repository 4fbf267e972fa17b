; A trap ends its work-item from any depth, and no other.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare void @llvm.trap()
declare void @llvm.ubsantrap(i8)

define internal spir_func void @fail() noreturn noinline memory(inaccessiblemem: write) {
  call void @llvm.ubsantrap(i8 3)
  unreachable
}

define internal spir_func i32 @checked(i32 %value, i32 %forbidden) noinline {
  %bad = icmp eq i32 %value, %forbidden
  br i1 %bad, label %fails, label %passes
fails:
  tail call spir_func void @fail() noreturn
  unreachable
passes:
  ret i32 %value
}

@other_name = internal alias i32 (i32, i32), ptr @checked

define internal spir_func {i32, float} @middle(ptr addrspace(1) %at, i32 %id) noinline {
  %a = call spir_func i32 @checked(i32 %id, i32 1)
  store i32 20, ptr addrspace(1) %at
  %b = call spir_func i32 @other_name(i32 %a, i32 2)
  store i32 30, ptr addrspace(1) %at
  %pair = insertvalue {i32, float} zeroinitializer, i32 %b, 0
  ret {i32, float} %pair
}

; KERNEL: inner global=5 local=1 u32[5]
; EXPECT: 40 10 20 30 44
define spir_kernel void @inner(ptr addrspace(1) %out) {
  %id64 = call spir_func i64 @_Z13get_global_idj(i32 0)
  %id = trunc i64 %id64 to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id64
  store i32 10, ptr addrspace(1) %at
  %pair = call spir_func {i32, float} @middle(ptr addrspace(1) %at, i32 %id)
  %same = extractvalue {i32, float} %pair, 0
  %bad = icmp eq i32 %same, 3
  br i1 %bad, label %fails, label %passes
fails:
  call void @llvm.trap()
  store i32 99, ptr addrspace(1) %at
  br label %passes
passes:
  %result = add i32 %same, 40
  store i32 %result, ptr addrspace(1) %at
  ret void
}

; A kernel that another calls.
; KERNEL: outer global=5 local=5 u32[5]
; EXPECT: 7 10 20 30 7
define spir_kernel void @outer(ptr addrspace(1) %out) {
  call spir_kernel void @inner(ptr addrspace(1) %out)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 7, ptr addrspace(1) %at
  ret void
}
