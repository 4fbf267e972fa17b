; CUDA's and HIP's device functions. Only a kernel that depends on the size of a warp asks for it.
; RUN: %dis %s | FileCheck %s --implicit-check-not=SubgroupSize
; RUN: %run %s
; RUN: sed 's/llvm.nvvm.membar.gl/llvm.nvvm.pm.event.mask/' %s | not %spry - -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNKNOWN
; CHECK: OpExecutionMode %warp SubgroupSize 32
; CHECK: OpExecutionMode %wave SubgroupSize 32
; UNKNOWN: error: {{.*}}llvm.nvvm.pm.event.mask
target triple = "spirv64-unknown-unknown"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.laneid()
declare i32 @llvm.nvvm.barrier0.popc(i32)
declare void @llvm.nvvm.membar.gl()
declare i32 @llvm.nvvm.atomic.load.inc.32.p1(ptr addrspace(1), i32)
declare i32 @llvm.nvvm.shfl.sync.down.i32(i32, i32, i32, i32)
declare i32 @llvm.nvvm.shfl.sync.up.i32(i32, i32, i32, i32)
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32)
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1)
declare i1 @llvm.nvvm.vote.all.sync(i32, i1)
declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare ptr addrspace(2) @llvm.amdgcn.implicitarg.ptr()

; KERNEL: block global=24 local=8 u32[5]
; EXPECT: 8 3 2 4 4
define spir_kernel void @block(ptr addrspace(1) %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %group = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %count = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %odd = and i32 %id, 1
  %odds = call i32 @llvm.nvvm.barrier0.popc(i32 %odd)
  call void @llvm.nvvm.membar.gl()
  call void @note(ptr addrspace(1) %out, i32 0, i32 %size)
  call void @note(ptr addrspace(1) %out, i32 1, i32 %count)
  call void @note(ptr addrspace(1) %out, i32 2, i32 %group)
  call void @note(ptr addrspace(1) %out, i32 3, i32 %odds)
  %counter = getelementptr i32, ptr addrspace(1) %out, i32 4
  call i32 @llvm.nvvm.atomic.load.inc.32.p1(ptr addrspace(1) %counter, i32 9)
  ret void
}

define internal void @note(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %index
  atomicrmw umax ptr addrspace(1) %place, i32 %value monotonic
  ret void
}

; In segments of 8, lane 14 has no source two lanes down, and none seven lanes up.
define internal void @shuffles(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %is_chosen = icmp eq i32 %lane, 14
  %a = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %lane, i32 2, i32 31)
  %b = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %lane, i32 2, i32 6175)
  %c = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %lane, i32 6, i32 6144)
  %d = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %lane, i32 7, i32 6144)
  %e = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %lane, i32 11, i32 6175)
  %f = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %lane, i32 17, i32 31)
  %is_low = icmp ult i32 %lane, 20
  %g = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %is_low)
  %all = call i1 @llvm.nvvm.vote.all.sync(i32 -1, i1 %is_low)
  %h = zext i1 %all to i32
  br i1 %is_chosen, label %store, label %done
store:
  call void @note(ptr addrspace(1) %out, i32 0, i32 %a)
  call void @note(ptr addrspace(1) %out, i32 1, i32 %b)
  call void @note(ptr addrspace(1) %out, i32 2, i32 %c)
  call void @note(ptr addrspace(1) %out, i32 3, i32 %d)
  call void @note(ptr addrspace(1) %out, i32 4, i32 %e)
  call void @note(ptr addrspace(1) %out, i32 5, i32 %f)
  call void @note(ptr addrspace(1) %out, i32 6, i32 %g)
  call void @note(ptr addrspace(1) %out, i32 7, i32 %h)
  br label %done
done:
  ret void
}

; KERNEL: warp global=64 local=64 u32[8]
; EXPECT: 16 14 8 14 11 31 0xFFFFF 0
define spir_kernel void @warp(ptr addrspace(1) %out) {
  call void @shuffles(ptr addrspace(1) %out)
  ret void
}

; KERNEL: wave global=128 local=64 u32[3]
; EXPECT: 31 35 64
define spir_kernel void @wave(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %other = call i32 @llvm.amdgcn.ds.bpermute(i32 12, i32 %id)
  %packet = call ptr addrspace(2) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(2) %packet, i32 12
  %narrow = load i16, ptr addrspace(2) %field
  %size = zext i16 %narrow to i32
  call void @note(ptr addrspace(1) %out, i32 0, i32 %lane)
  call void @note(ptr addrspace(1) %out, i32 1, i32 %other)
  call void @note(ptr addrspace(1) %out, i32 2, i32 %size)
  ret void
}
