; A kernel's argument of an illegal type takes the bytes that the type has in memory.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"

; KERNEL: take u32[16] u8=1 u32=0xAB000005 u32=1,2,3,4 u32=10,20,30,40,50,0,0,0 u32=7,1 u16=8,9
; EXPECT: 1 5 1 2 3 4 50 7 1 9
define spir_kernel void @take(ptr addrspace(1) %out, i1 zeroext %flag, i24 signext %odd, i128 %wide,
                              <5 x i32> %lanes, { i32, i1 } %pair, [2 x i16] %array) {
  %flag32 = zext i1 %flag to i32
  store i32 %flag32, ptr addrspace(1) %out
  %odd32 = zext i24 %odd to i32
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %odd32, ptr addrspace(1) %out.1
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i128 %wide, ptr addrspace(1) %out.2
  %last = extractelement <5 x i32> %lanes, i32 4
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %last, ptr addrspace(1) %out.6
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store { i32, i1 } %pair, ptr addrspace(1) %out.7
  %element = extractvalue [2 x i16] %array, 1
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store i16 %element, ptr addrspace(1) %out.9
  ret void
}

; KERNEL: alias_of_take u32[16] u8=0 u32=6 u32=4,3,2,1 u32=0,0,0,0,5,0,0,0 u32=6,0 u16=0,7
; EXPECT: 0 6 4 3 2 1 5 6 0 7
@alias_of_take = alias void (), ptr @take
