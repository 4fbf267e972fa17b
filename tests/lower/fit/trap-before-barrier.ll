; A trapped work-item stores nothing more, even on a driver that resumes it at a barrier.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"
@shared = internal addrspace(3) global [8 x i32] undef

declare spir_func void @_Z7barrierj(i32)

define internal spir_func void @check(i32 %id, i32 %bad) {
  %is_bad = icmp eq i32 %id, %bad
  br i1 %is_bad, label %stop, label %go
stop:
  call void @llvm.trap()
  unreachable
go:
  ret void
}

define internal spir_func void @wait_and_add(ptr addrspace(1) %out) {
  call spir_func void @_Z7barrierj(i32 1)
  %old = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  ret void
}

; KERNEL: direct global=8 local=8 u32[8] u32=0
; EXPECT: 0 7 6 5 4 3 2 1
define spir_kernel void @direct(ptr addrspace(1) %out, i32 %bad) {
  %id = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  %is_bad = icmp eq i32 %id, %bad
  br i1 %is_bad, label %stop, label %go
stop:
  call void @llvm.trap()
  unreachable
go:
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %id, ptr addrspace(3) %mine
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %other = sub i32 8, %id
  %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %other
  %value = load i32, ptr addrspace(3) %theirs
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %slot
  ret void
}

; Of each of 4 groups, 63 work-items add twice.
; KERNEL: in_callees global=256 local=64 u32[1] u32=5
; EXPECT: 504
define spir_kernel void @in_callees(ptr addrspace(1) %out, i32 %bad) {
  %id = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  call spir_func void @check(i32 %id, i32 %bad)
  call spir_func void @wait_and_add(ptr addrspace(1) %out)
  call spir_func void @wait_and_add(ptr addrspace(1) %out)
  ret void
}
