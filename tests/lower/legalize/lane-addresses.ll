; The lanes of a vector have no padding, in an instruction, an initialiser or llvm.objectsize.
; RUN: %run %s
; EXPECT: 3 6 10
target triple = "spirv64-unknown-unknown"

@bytes = internal addrspace(1) global [16 x i8] c"\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F", align 16
@lane = internal addrspace(1) global ptr addrspace(1) getelementptr (<4 x i24>, ptr addrspace(1) @bytes, i64 0, i64 2)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %second = getelementptr <4 x i24>, ptr addrspace(1) @bytes, i64 0, i32 %one
  %a = load i8, ptr addrspace(1) %second
  store i8 %a, ptr addrspace(1) %out
  %kept = load volatile ptr addrspace(1), ptr addrspace(1) @lane
  %b = load i8, ptr addrspace(1) %kept
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i8 %b, ptr addrspace(1) %out1
  %third = getelementptr <4 x i24>, ptr addrspace(1) @bytes, i64 0, i64 2
  %left = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %third, i1 false, i1 false, i1 false)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %left, ptr addrspace(1) %out2
  ret void
}
