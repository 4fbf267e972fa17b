; A data layout that aligns i64 to 4 bytes and <3 x i32> to 4, unlike OpenCL C.
; RUN: %run %s
target datalayout = "e-i64:32-v96:32"
target triple = "spirv64-unknown-unknown"

%loose = type { i32, i64, <3 x i32> }

; EXPECT: 7 8 9 10 11 12 0 # the second of an array with a stride of 24 bytes
; EXPECT: 8 9 10 11 12
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %second = getelementptr %loose, ptr addrspace(1) %in, i32 %one
  %value = load %loose, ptr addrspace(1) %second
  store %loose %value, ptr addrspace(1) %out
  %wide = extractvalue %loose %value, 1
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i64 %wide, ptr addrspace(1) %out.7
  %vector = extractvalue %loose %value, 2
  %out.9 = getelementptr %loose, ptr addrspace(1) %out, i64 1, i32 2
  store <3 x i32> %vector, ptr addrspace(1) %out.9
  ret void
}
