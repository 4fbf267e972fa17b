; Cooperative matrices in kernels on Vulkan. lavapipe has those of 8 by 8, and sub-groups of 8.
; DEFINE: %{flags} = --target-env=vulkan1.3 --spirv-ext=+SPV_KHR_cooperative_matrix
; RUN: %run %{flags} %s
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Coherent
; RUN: %run %{flags} --physical-storage-buffers %s
; RUN: %run %{flags} --spirv-capability=-StorageBuffer8BitAccess,-StorageBuffer16BitAccess %s
; RUN: %compile %{flags} --target-env=vulkan1.1 --spirv-ext=+SPV_KHR_8bit_storage --reflect=%t.json %s
; RUN: FileCheck %s --check-prefix=JSON < %t.json

; The same kernels are valid for OpenCL, where no other capability implies Matrix.
; RUN: %spry --spirv-ext=+SPV_KHR_cooperative_matrix %s -o - | spirv-val -

; CHECK: OpMemoryModel Logical Vulkan
; JSON-DAG: "cooperativeMatrix"
; JSON-DAG: "vulkanMemoryModel"
; JSON-DAG: "vulkanMemoryModelDeviceScope"
target triple = "spirv64-unknown-unknown"

%A = type target("spirv.CooperativeMatrixKHR", half, 3, 8, 8, 0)
%B = type target("spirv.CooperativeMatrixKHR", half, 3, 8, 8, 1)
%H = type target("spirv.CooperativeMatrixKHR", half, 3, 8, 8, 2)
%F = type target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)
%A8 = type target("spirv.CooperativeMatrixKHR", i8, 3, 8, 8, 0)
%B8 = type target("spirv.CooperativeMatrixKHR", i8, 3, 8, 8, 1)
%I = type target("spirv.CooperativeMatrixKHR", i32, 3, 8, 8, 2)

declare %A @__spirv_CooperativeMatrixLoadKHR_A(ptr addrspace(1), i32, i64)
declare %B @__spirv_CooperativeMatrixLoadKHR_B(ptr addrspace(1), i32, i64)
declare %F @__spirv_CooperativeMatrixLoadKHR_F(ptr addrspace(4), i32, i32, i32)
declare %A8 @__spirv_CooperativeMatrixLoadKHR_A8(ptr addrspace(1), i32, i32)
declare %B8 @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1iii(ptr addrspace(1), i32, i32)
declare %H @__spirv_CooperativeMatrixLoadKHR_H(ptr addrspace(3), i32, i32)
declare void @__spirv_CooperativeMatrixStoreKHR_F(ptr addrspace(1), %F, i32, i64)
declare void @__spirv_CooperativeMatrixStoreKHR_I(ptr addrspace(1), %I, i32, i64)
declare void @__spirv_CooperativeMatrixStoreKHR_H(ptr addrspace(3), %H, i32, i32)
declare %F @__spirv_CooperativeMatrixMulAddKHR_F(%A, %B, %F)
declare %I @__spirv_CooperativeMatrixMulAddKHR_I(%A8, %B8, %I, i32)
declare %F @__spirv_CompositeConstruct_F(float)
declare %F @__spirv_FAdd(%F, %F)
declare %F @__spirv_FNegate(%F)
declare %F @__spirv_MatrixTimesScalar(%F, float)
declare %F @__spirv_FConvert_F(%H)
declare %H @__spirv_FConvert_H(%F)
declare %I @__spirv_ConvertFToS(%F)
declare i32 @__spirv_CooperativeMatrixLengthKHR(%F)
declare ptr @__spirv_AccessChain(ptr, i32)
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)

; Both hold 1 to 64, and B is read by columns. The sum, of 0.5 and the product twice, goes round a
; loop. Row r and column c of the product is the sum over k of (8r + k + 1)(8c + k + 1).
; KERNEL: product global=8 f32[64] f16[64]=iota i32=2
; EXPECT: 408.5 984.5 1560.5 2136.5 2712.5 3288.5 3864.5 4440.5 984.5 2584.5
define spir_kernel void @product(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %times) !reqd_work_group_size !0 {
entry:
  %a = call %A @__spirv_CooperativeMatrixLoadKHR_A(ptr addrspace(1) %in, i32 0, i64 8)
  %b = call %B @__spirv_CooperativeMatrixLoadKHR_B(ptr addrspace(1) %in, i32 1, i64 8)
  %start = call %F @__spirv_CompositeConstruct_F(float 0.5)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi %F [%start, %entry], [%more, %loop]
  %more = call %F @__spirv_CooperativeMatrixMulAddKHR_F(%A %a, %B %b, %F %sum)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %times
  br i1 %again, label %loop, label %done
done:
  call void @__spirv_CooperativeMatrixStoreKHR_F(ptr addrspace(1) %out, %F %more, i32 0, i64 8)
  ret void
}

; A has -1 and then zeros in its first row. B's stride counts the ints that its name points to.
; KERNEL: bytes global=8 i32[64] i8[64]=-1,0,0,0,0,0,0,0,0,1 i8[64]=iota
; EXPECT: -1 -2 -3 -4 -5 -6 -7 -8 9 10 11
define spir_kernel void @bytes(ptr addrspace(1) %out, ptr addrspace(1) %left, ptr addrspace(1) %right) !reqd_work_group_size !0 {
  %a = call %A8 @__spirv_CooperativeMatrixLoadKHR_A8(ptr addrspace(1) %left, i32 0, i32 8)
  %b = call %B8 @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1iii(ptr addrspace(1) %right, i32 0, i32 2)
  %c = call %I @__spirv_CooperativeMatrixMulAddKHR_I(%A8 %a, %B8 %b, %I zeroinitializer, i32 15)
  call void @__spirv_CooperativeMatrixStoreKHR_I(ptr addrspace(1) %out, %I %c, i32 0, i64 8)
  ret void
}

define internal %F @tile(ptr addrspace(1) %in, i32 %bytes) noinline {
  %at = getelementptr i8, ptr addrspace(1) %in, i32 %bytes
  %generic = addrspacecast ptr addrspace(1) %at to ptr addrspace(4)
  %m = call %F @__spirv_CooperativeMatrixLoadKHR_F(ptr addrspace(4) %generic, i32 0, i32 16, i32 0)
  ret %F %m
}

; The right half of 8 rows of 16, times 3, less itself.
; KERNEL: arithmetic global=8 i32[64] f32[128]=iota i32=32
; EXPECT: 18 20 22 24 26 28 30 32 50 52
define spir_kernel void @arithmetic(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %offset) !reqd_work_group_size !0 {
  %m = call %F @tile(ptr addrspace(1) %in, i32 %offset)
  %thrice = call %F @__spirv_MatrixTimesScalar(%F %m, float 3.0)
  %less = call %F @__spirv_FNegate(%F %m)
  %is_first = icmp eq i32 %offset, 0
  %chosen = select i1 %is_first, %F %m, %F %less
  %twice = call %F @__spirv_FAdd(%F %thrice, %F %chosen)
  %whole = call %I @__spirv_ConvertFToS(%F %twice)
  call void @__spirv_CooperativeMatrixStoreKHR_I(ptr addrspace(1) %out, %I %whole, i32 0, i64 8)
  ret void
}

; Each work-item squares the components that it holds, of the second of two matrices.
; KERNEL: components global=8 f32[64] f32[128]=iota i32=1
; EXPECT: 1 4 9 16 25 36 49 64 289 324
define spir_kernel void @components(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %which) !reqd_work_group_size !0 {
entry:
  %both = alloca [2 x %F]
  %slot = getelementptr [2 x %F], ptr %both, i32 0, i32 %which
  %m = call %F @tile(ptr addrspace(1) %in, i32 0)
  store %F zeroinitializer, ptr %both
  store %F %m, ptr %slot
  %count = call i32 @__spirv_CooperativeMatrixLengthKHR(%F %m)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %at = call ptr @__spirv_AccessChain(ptr %slot, i32 %i)
  %x = load float, ptr %at
  %square = fmul float %x, %x
  store float %square, ptr %at
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  %squares = load %F, ptr %slot
  call void @__spirv_CooperativeMatrixStoreKHR_F(ptr addrspace(1) %out, %F %squares, i32 0, i64 8)
  ret void
}

@staged = internal addrspace(3) global [8 x <8 x half>] poison, align 16

; Each work-item swaps the first two of its row in local memory, between a store and a load. The
; barriers make that available and visible.
; CHECK: OpCooperativeMatrixStoreKHR {{.*}} Aligned|NonPrivatePointer 16
; CHECK: OpControlBarrier %uint_2 %uint_2 %uint_24840
; CHECK: OpLoad %half {{.*}} NonPrivatePointer
; KERNEL: shared global=8 f32[64] f32[128]=iota
; EXPECT: 2 1 3 4 5 6 7 8 18 17 19
define spir_kernel void @shared(ptr addrspace(1) %out, ptr addrspace(1) %in) !reqd_work_group_size !0 {
  %m = call %F @tile(ptr addrspace(1) %in, i32 0)
  %halves = call %H @__spirv_FConvert_H(%F %m)
  call void @__spirv_CooperativeMatrixStoreKHR_H(ptr addrspace(3) @staged, %H %halves, i32 0, i32 8)
  call void @_Z7barrierj(i32 1)
  %id = call i64 @_Z12get_local_idj(i32 0)
  %row = getelementptr <8 x half>, ptr addrspace(3) @staged, i64 %id
  %pair = load <2 x half>, ptr addrspace(3) %row
  %swapped = shufflevector <2 x half> %pair, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  store <2 x half> %swapped, ptr addrspace(3) %row
  call void @_Z7barrierj(i32 1)
  %changed = call %H @__spirv_CooperativeMatrixLoadKHR_H(ptr addrspace(3) @staged, i32 0, i32 8)
  %floats = call %F @__spirv_FConvert_F(%H %changed)
  call void @__spirv_CooperativeMatrixStoreKHR_F(ptr addrspace(1) %out, %F %floats, i32 0, i64 8)
  ret void
}

; A buffer that also has bytes and atomics, chosen at run time.
; KERNEL: mixed global=8 f32[64] f32[128]=iota f32[136] i32=1
; EXPECT: 1 2 3 4 5 6 7 8 17
define spir_kernel void @mixed(ptr addrspace(1) %out, ptr addrspace(1) %first, ptr addrspace(1) %second, i32 %which) !reqd_work_group_size !0 {
  %count = getelementptr i32, ptr addrspace(1) %second, i32 130
  %old = atomicrmw add ptr addrspace(1) %count, i32 1 acq_rel
  %byte = getelementptr i8, ptr addrspace(1) %first, i32 509
  store i8 1, ptr addrspace(1) %byte
  %is_first = icmp eq i32 %which, 1
  %in = select i1 %is_first, ptr addrspace(1) %first, ptr addrspace(1) %second
  %m = call %F @tile(ptr addrspace(1) %in, i32 0)
  call void @__spirv_CooperativeMatrixStoreKHR_F(ptr addrspace(1) %out, %F %m, i32 0, i64 8)
  ret void
}

!0 = !{i32 8, i32 1, i32 1}
