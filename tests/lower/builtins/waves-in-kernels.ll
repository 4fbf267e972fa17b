; A kernel has the wave operations of a shader, in any type.
; RUN: %dis %s | FileCheck %s
; RUN: %run %s
; CHECK: OpGroupNonUniformIAdd %uint %uint_3 ExclusiveScan
; CHECK: OpGroupNonUniformSMin %uint
; CHECK: OpGroupNonUniformBallotBitCount
; CHECK: OpGroupNonUniformAllEqual
; KERNEL: test global=4 local=4 u32[16]
; EXPECT: 0 0xFFFFFFFD 2 0  0 0xFFFFFFFD 2 0  1 0xFFFFFFFD 2 0  3 0xFFFFFFFD 2 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out) !intel_reqd_sub_group_size !{i32 4} {
  %id = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  %before = call i32 @llvm.spv.wave.prefix.sum.i32(i32 %id)
  %narrow = trunc i32 %id to i24
  %negative = sub i24 0, %narrow
  %least = call i24 @llvm.spv.wave.reduce.min.i24(i24 %negative)
  %wide = sext i24 %least to i32
  %is_odd = trunc i32 %id to i1
  %count = call i32 @llvm.spv.wave.active.countbits(i1 %is_odd)
  %agree = call i1 @llvm.spv.wave.all.equal.i32(i32 %id)
  %flag = zext i1 %agree to i32
  %v0 = insertelement <4 x i32> poison, i32 %before, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %wide, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %count, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %flag, i32 3
  %place = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %v3, ptr addrspace(1) %place
  ret void
}
