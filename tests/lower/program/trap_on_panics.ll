; A missing function that never returns ends the work-item. Its message goes, and earlier stores stay.
; RUN: %run %s --entry=test --verify-each --print-after=trap_on_panics 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=@describe --implicit-check-not=@host_type
; CHECK: ; After trap_on_panics
; CHECK: call void @leave_note
; CHECK: call void @llvm.trap()
; EXPECT: 5
;
; A module that will be linked imports it.
; RUN: %dis %s --spirv-ext=+SPV_INTEL_function_pointers | grep '"panic" Import'
target triple = "spirv64"

@host_type = external global i8
declare void @panic(ptr) noreturn
declare void @describe(ptr)

define internal void @fail(ptr %detail) {
  %message = alloca [2 x ptr]
  store ptr %detail, ptr %message
  %second = getelementptr ptr, ptr %message, i32 1
  store ptr @describe, ptr %second
  call void @panic(ptr %message)
  unreachable
}

define internal void @prepare(ptr sret(ptr) %detail) {
  store ptr @host_type, ptr %detail
  ret void
}

define internal void @leave_note(ptr addrspace(1) %out) {
  store i32 5, ptr addrspace(1) %out
  ret void
}

define void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %detail = alloca ptr
  %x = load i32, ptr addrspace(1) %in
  %is_bad = icmp eq i32 %x, 1
  br i1 %is_bad, label %bad, label %good
bad:
  call void @prepare(ptr sret(ptr) %detail)
  call void @leave_note(ptr addrspace(1) %out)
  br label %worse
worse:
  call void @fail(ptr %detail)
  br label %good
good:
  store i32 6, ptr addrspace(1) %out
  ret void
}
