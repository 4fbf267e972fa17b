; printf takes no scalar of less than 32 bits, and DPC++ gives a bool's default as a byte.
; RUN: %dis %s | FileCheck %s --check-prefix=WORDS
; RUN: %run %s | FileCheck %s
; WORDS: OpSpecConstantTrue
; WORDS: [[SIGNED:%[0-9]+]] = OpSConvert %uint
; WORDS: [[UNSIGNED:%[0-9]+]] = OpUConvert %uint
; WORDS: [[FLOAT:%[0-9]+]] = OpFConvert %float
; WORDS: printf %{{[^ ]+}} [[SIGNED]] [[UNSIGNED]] [[FLOAT]]
; CHECK: -1 65535 -1.0
; EXPECT: 1
target triple = "spirv64-unknown-unknown"

@format = private addrspace(2) constant [12 x i8] c"%d %u %.1f\0A\00"

declare spir_func i32 @printf(ptr addrspace(2), ...)
declare i1 @_Z20__spirv_SpecConstantia(i32, i8)

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i16, ptr addrspace(1) %in
  %n = sub i16 0, %one
  %x = sitofp i16 %n to half
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i16 %n, i16 %n, half %x)
  %on = call i1 @_Z20__spirv_SpecConstantia(i32 4, i8 1)
  %word = zext i1 %on to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}
