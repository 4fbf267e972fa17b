; Builtins on bfloat, which move its bits or compute in float.
; RUN: %run %s
; RUN: %run --target-env=vulkan1.3 %s
; RUN: %compile --spirv-ext=+SPV_KHR_bfloat16 %s
; RUN: %compile --spirv-ext=+SPV_KHR_bfloat16 --target-env=vulkan1.3 %s
target triple = "spir64"

declare bfloat @_Z15__spirv_ocl_fmaDF16bDF16bDF16b(bfloat, bfloat, bfloat)
declare bfloat @__spirv_FmaKHR(bfloat, bfloat, bfloat)
declare <2 x bfloat> @_Z4cbrtDv2_DF16b(<2 x bfloat>)
declare bfloat @_Z5clampDF16bDF16bDF16b(bfloat, bfloat, bfloat)
declare bfloat @_Z4fabsDF16b(bfloat)
declare bfloat @_Z23__spirv_ocl_nan__RDF16bt(i16)
declare bfloat @_Z5fractDF16bPDF16b(bfloat, ptr)
declare bfloat @_Z3dotDv2_u6__bf16Dv2_S_(<2 x bfloat>, <2 x bfloat>)
declare i32 @_Z5isinfDF16b(bfloat)
declare bfloat @_Z6selectDF16bDF16bs(bfloat, bfloat, i16)
declare bfloat @_Z9nextafterDF16bDF16b(bfloat, bfloat)
declare <3 x bfloat> @_Z6vload3mPU3AS1KDF16b(i64, ptr addrspace(1))
declare void @_Z7vstore3Dv3_DF16bmPU3AS1DF16b(<3 x bfloat>, i64, ptr addrspace(1))
declare bfloat @_Z17sub_group_shuffleDF16bj(bfloat, i32)
declare bfloat @__spirv_GroupFAdd(i32, i32, bfloat)
declare bfloat @__spirv_AtomicFAddEXT(ptr addrspace(1), i32, i32, bfloat)
declare bfloat @__spirv_AtomicFMaxEXT(ptr addrspace(1), i32, i32, bfloat)
declare i64 @_Z13get_global_idj(i32)

define internal void @put(ptr addrspace(1) %out, i32 %i, bfloat %x) {
  %place = getelementptr bfloat, ptr addrspace(1) %out, i32 %i
  store bfloat %x, ptr addrspace(1) %place
  ret void
}

; 1.0625 * 1.0625 is half way between two, so that the tiny addend decides.
; KERNEL: maths x16[12] x16[2]=0x3F88,0x0D80
; EXPECT: 0x3F91 0x3F91 0xC040 0x3F88 0x7F81 0x7FC5 0x3F7F 0xBF80 0x4204 0x3F80 0x7F81
define spir_kernel void @maths(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %both = load <2 x bfloat>, ptr addrspace(1) %in
  %x = extractelement <2 x bfloat> %both, i32 0
  %tiny = extractelement <2 x bfloat> %both, i32 1
  %fma = call bfloat @_Z15__spirv_ocl_fmaDF16bDF16bDF16b(bfloat %x, bfloat %x, bfloat %tiny)
  call void @put(ptr addrspace(1) %out, i32 0, bfloat %fma)
  %khr = call bfloat @__spirv_FmaKHR(bfloat %x, bfloat %x, bfloat %tiny)
  call void @put(ptr addrspace(1) %out, i32 1, bfloat %khr)
  %roots = call <2 x bfloat> @_Z4cbrtDv2_DF16b(<2 x bfloat> <bfloat 8.0, bfloat -27.0>)
  %root = extractelement <2 x bfloat> %roots, i32 1
  call void @put(ptr addrspace(1) %out, i32 2, bfloat %root)
  %clamped = call bfloat @_Z5clampDF16bDF16bDF16b(bfloat 5.0, bfloat %tiny, bfloat %x)
  call void @put(ptr addrspace(1) %out, i32 3, bfloat %clamped)
  %size = call bfloat @_Z4fabsDF16b(bfloat 0xRFF81)
  call void @put(ptr addrspace(1) %out, i32 4, bfloat %size)
  %nan = call bfloat @_Z23__spirv_ocl_nan__RDF16bt(i16 5)
  call void @put(ptr addrspace(1) %out, i32 5, bfloat %nan)
  %slot = alloca bfloat
  %below = fneg bfloat %tiny
  %fraction = call bfloat @_Z5fractDF16bPDF16b(bfloat %below, ptr %slot)
  call void @put(ptr addrspace(1) %out, i32 6, bfloat %fraction)
  %whole = load bfloat, ptr %slot
  call void @put(ptr addrspace(1) %out, i32 7, bfloat %whole)
  %dot = call bfloat @_Z3dotDv2_u6__bf16Dv2_S_(<2 x bfloat> %roots, <2 x bfloat> <bfloat 3.0, bfloat -9.0>)
  call void @put(ptr addrspace(1) %out, i32 8, bfloat %dot)
  %is_infinite = call i32 @_Z5isinfDF16b(bfloat 0xRFF80)
  %one = sitofp i32 %is_infinite to bfloat
  call void @put(ptr addrspace(1) %out, i32 9, bfloat %one)
  %chosen = call bfloat @_Z6selectDF16bDF16bs(bfloat %x, bfloat %size, i16 1)
  call void @put(ptr addrspace(1) %out, i32 10, bfloat %chosen)
  ret void
}

; KERNEL: next global=8 x16[8]=0x3F80,0xBF80,0,0x8001,0x7F7F,0x7F80,0,1 x16[8]=0x4000,0,0xBF80,1,0x7F80,0,0x8000,0x7FC0
; EXPECT: 0x3F81 0xBF7F 0x8001 0x8000 0x7F80 0x7F7F 0x8000 0x7FC0
define spir_kernel void @next(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %place = getelementptr bfloat, ptr addrspace(1) %out, i64 %id
  %other = getelementptr bfloat, ptr addrspace(1) %in, i64 %id
  %x = load bfloat, ptr addrspace(1) %place
  %y = load bfloat, ptr addrspace(1) %other
  %next = call bfloat @_Z9nextafterDF16bDF16b(bfloat %x, bfloat %y)
  store bfloat %next, ptr addrspace(1) %place
  ret void
}

; KERNEL: vectors x16[8] x16[8]=1,2,3,0x7F81,5,6,7,8
; EXPECT: 0x7F81 5 6 0
define spir_kernel void @vectors(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %three = call <3 x bfloat> @_Z6vload3mPU3AS1KDF16b(i64 1, ptr addrspace(1) %in)
  call void @_Z7vstore3Dv3_DF16bmPU3AS1DF16b(<3 x bfloat> %three, i64 0, ptr addrspace(1) %out)
  ret void
}

; The sums are 6, and the last two are a sum and a maximum of all work-items.
; KERNEL: together global=4 x16[10]
; EXPECT: 0x4040 0x4000 0x3F80 0 0x40C0 0x40C0 0x40C0 0x40C0 0x40C0 0x4040
define spir_kernel void @together(ptr addrspace(1) %out) {
  %long = call i64 @_Z13get_global_idj(i32 0)
  %id = trunc i64 %long to i32
  %x = uitofp i32 %id to bfloat
  %other = xor i32 %id, 3
  %swapped = call bfloat @_Z17sub_group_shuffleDF16bj(bfloat %x, i32 %other)
  call void @put(ptr addrspace(1) %out, i32 %id, bfloat %swapped)
  %sum = call bfloat @__spirv_GroupFAdd(i32 2, i32 0, bfloat %x)
  %later = add i32 %id, 4
  call void @put(ptr addrspace(1) %out, i32 %later, bfloat %sum)
  %total = getelementptr bfloat, ptr addrspace(1) %out, i32 8
  call bfloat @__spirv_AtomicFAddEXT(ptr addrspace(1) %total, i32 1, i32 0, bfloat %x)
  %most = getelementptr bfloat, ptr addrspace(1) %out, i32 9
  call bfloat @__spirv_AtomicFMaxEXT(ptr addrspace(1) %most, i32 1, i32 0, bfloat %x)
  ret void
}
