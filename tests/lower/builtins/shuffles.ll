; Each kind of shuffle by way of the other, and shuffles of structs that wrap a number.
; RUN: %run %s && spirv-dis %t.spv | FileCheck %s --check-prefix=CORE --implicit-check-not=INTEL
; RUN: %run --target-env=vulkan1.3 %s
; RUN: %run --spirv-max-version=1.2 --spirv-ext=+SPV_INTEL_subgroups %s
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=INTEL --implicit-check-not=NonUniform
; RUN: not %spry --spirv-max-version=1.2 %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=NEITHER
; CORE: OpGroupNonUniformShuffle
; INTEL: OpSubgroupShuffleINTEL
; NEITHER: error: {{.*}}needs SPIR-V 1.3
target triple = "spir64"

%half = type { half }
%bfloat16 = type { [1 x i16] }

declare i32 @_Z22get_sub_group_local_idv()
declare <2 x i8> @_Z17sub_group_shuffleDv2_cj(<2 x i8>, i32)
declare double @_Z21sub_group_shuffle_xordj(double, i32)
declare i32 @_Z20sub_group_shuffle_upij(i32, i32)
declare i16 @__spirv_GroupNonUniformShuffleDown(i32, i16, i32)
declare i32 @_Z23intel_sub_group_shuffleij(i32, i32)
declare i32 @_Z27intel_sub_group_shuffle_xorij(i32, i32)
declare i32 @_Z26intel_sub_group_shuffle_upiij(i32, i32, i32)
declare i32 @_Z28intel_sub_group_shuffle_downiij(i32, i32, i32)
declare void @__spirv_GroupNonUniformShuffle(ptr sret(%half), i32, ptr byval(%half), i32)
declare %bfloat16 @__spirv_GroupNonUniformShuffleXor(i32, %bfloat16, i32)
declare %half @__spirv_ocl_fmax(%half, %half)

define internal void @put(ptr addrspace(1) %out, i32 %row, i32 %id, i32 %value) {
  %place = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %row, i32 %id
  store i32 %value, ptr addrspace(1) %place
  ret void
}

; KERNEL: core global=8 u32[32]
; EXPECT: 7 6 5 4 3 2 1 0
; EXPECT: 1 0 3 2 5 4 7 6
; EXPECT: _ _ 0 1 2 3 4 5
; EXPECT: 1 2 3 4 5 6 7 _
define spir_kernel void @core(ptr addrspace(1) %out) !intel_reqd_sub_group_size !{i32 8} {
  %id = call i32 @_Z22get_sub_group_local_idv()
  %mirror = sub i32 7, %id
  %byte = trunc i32 %id to i8
  %bytes = insertelement <2 x i8> zeroinitializer, i8 %byte, i32 1
  %others = call <2 x i8> @_Z17sub_group_shuffleDv2_cj(<2 x i8> %bytes, i32 %mirror)
  %other = extractelement <2 x i8> %others, i32 1
  %r0 = zext i8 %other to i32
  call void @put(ptr addrspace(1) %out, i32 0, i32 %id, i32 %r0)
  %real = uitofp i32 %id to double
  %twin = call double @_Z21sub_group_shuffle_xordj(double %real, i32 1)
  %r1 = fptoui double %twin to i32
  call void @put(ptr addrspace(1) %out, i32 1, i32 %id, i32 %r1)
  %r2 = call i32 @_Z20sub_group_shuffle_upij(i32 %id, i32 2)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %id, i32 %r2)
  %short = trunc i32 %id to i16
  %next = call i16 @__spirv_GroupNonUniformShuffleDown(i32 3, i16 %short, i32 1)
  %r3 = zext i16 %next to i32
  call void @put(ptr addrspace(1) %out, i32 3, i32 %id, i32 %r3)
  ret void
}

; KERNEL: intel global=8 u32[32]
; EXPECT: 3 3 3 3 3 3 3 3
; EXPECT: 2 3 0 1 6 7 4 5
; EXPECT: 15 16 17 0 1 2 3 4
; EXPECT: 3 4 5 6 7 10 11 12
define spir_kernel void @intel(ptr addrspace(1) %out) !intel_reqd_sub_group_size !{i32 8} {
  %id = call i32 @_Z22get_sub_group_local_idv()
  %teen = add i32 %id, 10
  %r0 = call i32 @_Z23intel_sub_group_shuffleij(i32 %id, i32 3)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %id, i32 %r0)
  %r1 = call i32 @_Z27intel_sub_group_shuffle_xorij(i32 %id, i32 2)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %id, i32 %r1)
  %r2 = call i32 @_Z26intel_sub_group_shuffle_upiij(i32 %teen, i32 %id, i32 3)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %id, i32 %r2)
  %r3 = call i32 @_Z28intel_sub_group_shuffle_downiij(i32 %id, i32 %teen, i32 3)
  call void @put(ptr addrspace(1) %out, i32 3, i32 %id, i32 %r3)
  ret void
}

; KERNEL: wrapped global=8 u32[16]
; EXPECT: 7 6 5 4 3 2 2 2
; EXPECT: 4 5 6 7 0 1 2 3
define spir_kernel void @wrapped(ptr addrspace(1) %out) !intel_reqd_sub_group_size !{i32 8} {
  %from = alloca %half
  %to = alloca %half
  %id = call i32 @_Z22get_sub_group_local_idv()
  %mirror = sub i32 7, %id
  %x = uitofp i32 %id to half
  store half %x, ptr %from
  call void @__spirv_GroupNonUniformShuffle(ptr sret(%half) %to, i32 3, ptr byval(%half) %from, i32 %mirror)
  %other = load %half, ptr %to
  %larger = call %half @__spirv_ocl_fmax(%half %other, %half { half 2.0 })
  %y = extractvalue %half %larger, 0
  %r0 = fptoui half %y to i32
  call void @put(ptr addrspace(1) %out, i32 0, i32 %id, i32 %r0)
  %bits = trunc i32 %id to i16
  %mine = insertvalue %bfloat16 poison, i16 %bits, 0, 0
  %theirs = call %bfloat16 @__spirv_GroupNonUniformShuffleXor(i32 3, %bfloat16 %mine, i32 4)
  %short = extractvalue %bfloat16 %theirs, 0, 0
  %r1 = zext i16 %short to i32
  call void @put(ptr addrspace(1) %out, i32 1, i32 %id, i32 %r1)
  ret void
}
