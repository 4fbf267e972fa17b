; What OpenCL C cannot say: flat pointers, variables in space 0, odd values, a local array of no
; length, a size as an execution mode, and specialisation constants of the program's own.
; RUN: %run --target-env=vulkan1.3 %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: SpecConstantWorkgroupSize %uint_6 %uint_7 %uint_8
target triple = "spirv64-unknown-unknown"

@tickets = internal global i32 0
@shared = external addrspace(3) global [0 x i32]

; KERNEL: flat global=4096 local=64 u32[1]
; EXPECT: 4096
define spir_kernel void @flat(ptr %out) {
  %old = atomicrmw add ptr @tickets, i32 1 monotonic
  %ticket = add i32 %old, 1
  %largest = atomicrmw umax ptr %out, i32 %ticket monotonic
  ret void
}

; KERNEL: odd u32[4] u8=1 u32=0x123456 u16=1,2,3
; EXPECT: 1 0x1234 3 42
define spir_kernel void @odd(ptr addrspace(4) %out, i1 %flag, i24 %n, {i16, [2 x i16]} %s) {
  %a = zext i1 %flag to i32
  %high = lshr i24 %n, 8
  %b = zext i24 %high to i32
  %last = extractvalue {i16, [2 x i16]} %s, 1, 1
  %c = zext i16 %last to i32
  %d = call i32 @_Z20__spirv_SpecConstantii(i32 5, i32 42)
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d, i32 3
  store <4 x i32> %v3, ptr addrspace(4) %out
  ret void
}

define internal i32 @swap(i32 %id) {
  %own = getelementptr i32, ptr addrspace(3) @shared, i32 %id
  store i32 %id, ptr addrspace(3) %own
  call void @_Z7barrierj(i32 1)
  %mirror = sub i32 3, %id
  %other = getelementptr i32, ptr addrspace(3) @shared, i32 %mirror
  %got = load i32, ptr addrspace(3) %other
  ret i32 %got
}

; KERNEL: sized global=4 u32[4] local[16]
; EXPECT: 3 2 1 0
define spir_kernel void @sized(ptr addrspace(1) %out) {
  %wide = call i64 @_Z12get_local_idj(i32 0)
  %id = trunc i64 %wide to i32
  %got = call i32 @swap(i32 %id)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %got, ptr addrspace(1) %at
  ret void
}

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)

!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @sized, i32 17, i32 4, i32 1, i32 1}
!1 = !{ptr @odd, i32 31}
