; The forms of LLVM 23 become those of LLVM 22. Inputs/llvm23.bc is this file after
;   clang-23 -cc1 -triple spir64 -disable-llvm-passes -emit-llvm-bc
; RUN: spry --emit=llvm %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llvm-as %t.ll -o /dev/null
; RUN: spry --emit=llvm %S/Inputs/llvm23.bc -o - | diff - %t.ll
source_filename = "new"
target triple = "spir64"

; CHECK: [float 0x3FB99999A0000000, float 0xFFF0000000000000, float 0x7FF8000000000000, float 0x7FF4000000000000, float 0xFFF8000020000000, float 0x4170000000000000, float 3.000000e+00]
@floats = global [7 x float] [float 1.000000e-01, float -inf, float +qnan, float +snan(0x200000), float -nan(0x1), float f0x4B800000, float 0x1.8p+1]
; CHECK: { half 0xH2E66, bfloat 0xR3F81, x86_fp80 0xKBFFFC000000000000000, fp128 0xL00000000000000013FFF000000000000, fp128 0xL00000000000000003FFF800000000000 }
@others = global { half, bfloat, x86_fp80, fp128, fp128 } { half 9.997550e-02, bfloat 1.007810e+00, x86_fp80 -1.5, fp128 f0x3FFF0000000000000000000000000001, fp128 1.5 }
; CHECK: global { i8, [2 x i16], <2 x ptr> } { i8 3, [2 x i16] [i16 1, i16 2], <2 x ptr> zeroinitializer }
@bytes = global { b8, [2 x b16], <2 x ptr> } { b8 3, [2 x b16] [b16 1, b16 2], <2 x ptr> splat (ptr null) }

; CHECK: define <4 x float> @f(ptr dead_on_return %p, ptr %q, i64 %b, i32 %i) #0
; CHECK: inttoptr i64 %b to ptr
; CHECK: uitofp nneg i32
; CHECK: atomicrmw fadd ptr %p, <2 x float> splat (float 1.000000e+00) monotonic, align 8
; CHECK: ret <4 x float> splat (float 2.000000e+00)
define <4 x float> @f(ptr dead_on_return %p, ptr dead_on_return(4) %q, b64 %b, i32 %i) #0 prefalign(16) {
  %pointer = bitcast b64 %b to ptr
  %float = uitofp nnan nneg i32 %i to float
  %old = atomicrmw elementwise fadd ptr %p, <2 x float> splat (float 1.0) monotonic
  ret <4 x float> splat (float 2.0)
}

; CHECK: #0 = { memory(read, argmem: write, target_mem0: write) "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="dynamic,positive-zero" }
attributes #0 = { denormal_fpenv(preservesign|ieee, float: dynamic|positivezero) memory(read, argmem: write, target_mem0: write) nooutline }
