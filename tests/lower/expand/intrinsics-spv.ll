; The llvm.spv.* intrinsics that have a meaning in an OpenCL kernel.
; RUN: cat %s %S/Inputs/put.ll | %run -
target triple = "spirv64-unknown-unknown"

; KERNEL: geometry f32[256] u32[64]=iota
define spir_kernel void @geometry(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call float @llvm.spv.fdot(<4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, <4 x float> <float 4.0, float 3.0, float 2.0, float 1.0>)
  call void @put.f32(float %r1)
  ; EXPECT: 20
  %r2 = call float @llvm.spv.length(<4 x float> <float 2.0, float 2.0, float 2.0, float 2.0>)
  call void @put.f32(float %r2)
  ; EXPECT: ~4
  %r3 = call float @llvm.spv.distance(<4 x float> <float 4.0, float 5.0, float 1.0, float 1.0>, <4 x float> <float 1.0, float 1.0, float 1.0, float 1.0>)
  call void @put.f32(float %r3)
  ; EXPECT: ~5
  %r4 = call <4 x float> @llvm.spv.normalize(<4 x float> <float 3.0, float 0.0, float 4.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r4)
  ; EXPECT: ~0.6 0 ~0.8 0
  %r5 = call <4 x float> @llvm.spv.reflect(<4 x float> <float 1.0, float -1.0, float 2.0, float 3.0>, <4 x float> <float 0.0, float 1.0, float 0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r5)
  ; EXPECT: 1 1 2 3
  %r6 = call <4 x float> @llvm.spv.faceforward(<4 x float> <float 1.0, float 2.0, float 3.0, float 4.0>, <4 x float> <float 1.0, float 0.0, float 0.0, float 0.0>, <4 x float> <float 1.0, float 0.0, float 0.0, float 0.0>)
  call void @put.v4f32(<4 x float> %r6)
  ; EXPECT: -1 -2 -3 -4
  %r7 = call <4 x float> @llvm.spv.saturate(<4 x float> <float -1.0, float 0.5, float 2.0, float 1.0>)
  call void @put.v4f32(<4 x float> %r7)
  ; EXPECT: 0 0.5 1 1
  %r8 = call <4 x float> @llvm.spv.frac(<4 x float> <float -0.25, float 0.5, float 2.0, float 1.75>)
  call void @put.v4f32(<4 x float> %r8)
  ; EXPECT: 0.75 0.5 0 0.75
  %r9 = call float @llvm.spv.smoothstep(float 0.0, float 2.0, float 0.5)
  call void @put.f32(float %r9)
  ; EXPECT: ~0.15625
  %r10 = call float @llvm.spv.lerp(float 2.0, float 4.0, float 0.25)
  call void @put.f32(float %r10)
  ; EXPECT: 2.5
  ret void
}

; KERNEL: integers i32[256] u32[64]=iota
define spir_kernel void @integers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %r1 = call i1 @llvm.spv.all(<4 x i32> <i32 1, i32 2, i32 0, i32 4>)
  call void @put.i1(i1 %r1)
  ; EXPECT: 0
  %r2 = call i1 @llvm.spv.any(<4 x i1> <i1 0, i1 0, i1 1, i1 0>)
  call void @put.i1(i1 %r2)
  ; EXPECT: 1
  %r3 = call <4 x i1> @llvm.spv.isinf(<4 x float> <float 0x7FF0000000000000, float 0x7FF8000000000000, float 0xFFF0000000000000, float 1.0>)
  call void @put.v4i1(<4 x i1> %r3)
  ; EXPECT: 1 0 1 0
  %r4 = call i32 @llvm.spv.sclamp(i32 -9, i32 -2, i32 5)
  call void @put(i32 %r4)
  ; EXPECT: -2
  %generic = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %global = call ptr addrspace(1) @llvm.spv.generic.cast.to.ptr.explicit(ptr addrspace(4) %generic)
  %r5 = load i32, ptr addrspace(1) %global
  call void @put(i32 %r5)
  ; EXPECT: 1
  ret void
}

; Each work-item reads what its neighbour in the group wrote.
; KERNEL: work_items global=4 local=2 u32[4]
; EXPECT: 421 420 423 422
@shared = internal addrspace(3) global [2 x i32] undef
define spir_kernel void @work_items(ptr addrspace(1) %out) {
  %id = call i64 @llvm.spv.thread.id(i32 0)
  %local = call i32 @llvm.spv.thread.id.in.group(i32 0)
  %all = call i32 @llvm.spv.global.size(i32 0)
  %groups = call i32 @llvm.spv.num.workgroups(i32 0)
  %hundreds = mul i32 %all, 100
  %tens = mul i32 %groups, 10
  %sizes = add i32 %hundreds, %tens
  %id32 = trunc i64 %id to i32
  %value = add i32 %sizes, %id32
  %mine = getelementptr i32, ptr addrspace(3) @shared, i32 %local
  store i32 %value, ptr addrspace(3) %mine
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %other = xor i32 %local, 1
  %theirs = getelementptr i32, ptr addrspace(3) @shared, i32 %other
  %read = load i32, ptr addrspace(3) %theirs
  %at = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %read, ptr addrspace(1) %at
  ret void
}
