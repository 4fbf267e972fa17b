; opt turns printf into puts and putchar. What is spir_func or nobuiltin stays an import.
; RUN: split-file %s %t
; RUN: opt -O2 -S %t/print.ll -o %t/print.opt.ll
; RUN: grep -c -E '^declare.*@(puts|putchar)\(' %t/print.opt.ll | grep -x 2
; RUN: %run %t/print.opt.ll | FileCheck %s
; RUN: %dis %t/imports.ll | FileCheck %s --check-prefix=IMPORTS
; RUN: %dis %t/shader.ll | FileCheck %s --check-prefix=SHADER
; EXPECT: 1
; CHECK: xhello
; IMPORTS-DAG: "sinf" Import
; IMPORTS-DAG: "cosf" Import
; IMPORTS-DAG: "tan" Import
; SHADER: __spry_tan_f32

;--- print.ll
target triple = "spirv64-unknown-unknown"
@line = private constant [7 x i8] c"hello\0A\00"
@letter = private constant [2 x i8] c"x\00"
declare i32 @printf(ptr, ...)
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call i32 (ptr, ...) @printf(ptr @letter)
  call i32 (ptr, ...) @printf(ptr @line)
  store i32 1, ptr addrspace(1) %out
  ret void
}

;--- imports.ll
declare spir_func float @sinf(float)
declare float @cosf(float) nobuiltin
declare float @tan(float)
define float @f(float %x) {
  %a = call spir_func float @sinf(float %x)
  %b = call float @cosf(float %a)
  %c = call float @tan(float %b)
  ret float %c
}

;--- shader.ll
target triple = "spirv1.6-unknown-vulkan1.3-compute"
@x = addrspace(3) global float poison
declare float @tanf(float)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load float, ptr addrspace(3) @x
  %y = call float @tanf(float %x)
  store float %y, ptr addrspace(3) @x
  ret void
}
