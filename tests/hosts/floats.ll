; Floats in which hosts would differ, if Spry let them. `make test-hosts` compiles this on each.
; RUN: %spry --emit=llvm %s -o - | FileCheck %s --check-prefix=TEXT
; RUN: %run %s

; The x87 makes a signalling NaN quiet.
; TEXT: [float 0x7FF0000020000000, float 0xFFF4000000000000]
@signalling = addrspace(1) global [2 x float] [float 0x7FF0000020000000, float 0xFFF4000000000000]
; Two ties, the ends of the range, and exponents that no integer holds.
; TEXT: [double 0x4340000000000000, double 0x4340000000000002, double 4.940656e-324, double 0x7FEFFFFFFFFFFFFF, double 0.000000e+00, double 0x7FF0000000000000, double 1.500000e+00]
@decimals = addrspace(1) global [7 x double] [double 9007199254740993.0, double 9007199254740995.0,
  double 2.4703282292062328e-324, double 1.7976931348623158E+308, double 1.0e-99999999999999999999,
  double 1.0e99999999999999999999, double 0.00015e4]

@results = addrspace(1) global [5 x float] zeroinitializer
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @compute, ptr null}]

; x86 makes a negative NaN and Arm a positive one, and they choose between two differently.
define internal void @compute() {
  %invalid = fdiv float 0.0, 0.0
  %chosen = fadd float 0x7FF8000020000000, 0xFFF4000000000000
  %negated = fneg float 0x7FF0000020000000
  %rest = frem float 1.0, 0.0
  %third = fdiv float -1.0, 3.0
  store float %invalid, ptr addrspace(1) @results
  store float %chosen, ptr addrspace(1) getelementptr (float, ptr addrspace(1) @results, i32 1)
  store float %negated, ptr addrspace(1) getelementptr (float, ptr addrspace(1) @results, i32 2)
  store float %rest, ptr addrspace(1) getelementptr (float, ptr addrspace(1) @results, i32 3)
  store float %third, ptr addrspace(1) getelementptr (float, ptr addrspace(1) @results, i32 4)
  ret void
}

; EXPECT: 0x7fc00000 0x7fc00000 0xff800001 0x7fc00000 0xbeaaaaab
define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %all = load [5 x i32], ptr addrspace(1) @results
  store [5 x i32] %all, ptr addrspace(1) %out
  ret void
}
