; Atomics that the target lacks lose no update when many work-items contend for one word.
; RUN: %run %s
; RUN: %dis %s | FileCheck %s --implicit-check-not=OpExtension
; RUN: %dis %s --spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max \
; RUN:   | FileCheck %s --check-prefix=EXTENDED
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; Each of the four bytes gets 250 increments, and each half 500 that add 3.
; KERNEL: neighbours global=1000 local=10 u8[4]=10,0,0,0 u16[2] u32[2]
; EXPECT: 4 250 250 250
; EXPECT@1: 1500 1500
; EXPECT@2: 6 0
; CHECK: OpAtomicCompareExchange
define spir_kernel void @neighbours(ptr addrspace(1) %bytes, ptr addrspace(1) %halves, ptr addrspace(1) %words) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %fourth = and i64 %id, 3
  %byte = getelementptr i8, ptr addrspace(1) %bytes, i64 %fourth
  atomicrmw add ptr addrspace(1) %byte, i8 1 monotonic
  atomicrmw uinc_wrap ptr addrspace(1) %words, i32 6 acq_rel
  %second = and i64 %id, 1
  %half = getelementptr i16, ptr addrspace(1) %halves, i64 %second
  %first = load atomic i16, ptr addrspace(1) %half acquire, align 2
  br label %retry
retry:
  %old = phi i16 [ %first, %entry ], [ %found, %retry ]
  %new = add i16 %old, 3
  %outcome = cmpxchg weak ptr addrspace(1) %half, i16 %old, i16 %new seq_cst monotonic
  %found = extractvalue {i16, i1} %outcome, 0
  %swapped = extractvalue {i16, i1} %outcome, 1
  br i1 %swapped, label %done, label %retry
done:
  ret void
}

; KERNEL: floats global=1000 local=10 f32[4]=0,0,nan,0 f32[2] f64[1]
; EXPECT: 500 -250 999 nan
; EXPECT@1: 1000 2000
; EXPECT@2: 125
; EXTENDED: OpAtomicFAddEXT
; EXTENDED: OpAtomicFAddEXT
; EXTENDED: OpAtomicFMaxEXT
define spir_kernel void @floats(ptr addrspace(1) %sum, ptr addrspace(1) %pair, ptr addrspace(1) %double) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %number = uitofp i64 %id to float
  %difference = getelementptr float, ptr addrspace(1) %sum, i64 1
  %largest = getelementptr float, ptr addrspace(1) %sum, i64 2
  %poisoned = getelementptr float, ptr addrspace(1) %sum, i64 3
  atomicrmw fadd ptr addrspace(1) %sum, float 0.5 monotonic
  atomicrmw fsub ptr addrspace(1) %difference, float 0.25 syncscope("device") monotonic
  atomicrmw fmax ptr addrspace(1) %largest, float %number monotonic
  %ratio = fdiv float %number, %number
  atomicrmw fmaximum ptr addrspace(1) %poisoned, float %ratio monotonic
  atomicrmw fadd ptr addrspace(1) %pair, <2 x float> <float 1.0, float 2.0> monotonic, align 8
  atomicrmw fadd ptr addrspace(1) %double, double 0.125 monotonic
  ret void
}

; KERNEL: pointers
; EXPECT: 2 1 3 1
define spir_kernel void @pointers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
  %third = getelementptr i32, ptr addrspace(1) %in, i64 2
  %slot = getelementptr i32, ptr addrspace(1) %in, i64 8
  store atomic ptr addrspace(1) %second, ptr addrspace(1) %slot release, align 8
  %a = atomicrmw xchg ptr addrspace(1) %slot, ptr addrspace(1) %in seq_cst
  %outcome = cmpxchg ptr addrspace(1) %slot, ptr addrspace(1) %in, ptr addrspace(1) %third acquire acquire
  %b = extractvalue {ptr addrspace(1), i1} %outcome, 0
  %c = load atomic ptr addrspace(1), ptr addrspace(1) %slot acquire, align 8
  %a.value = load i32, ptr addrspace(1) %a
  %b.value = load i32, ptr addrspace(1) %b
  %c.value = load i32, ptr addrspace(1) %c

  ; No other work-item sees private memory, so any width will do there.
  %private = alloca i128
  store i128 18446744073709551615, ptr %private
  atomicrmw add ptr %private, i128 1 seq_cst
  %wide = load atomic i128, ptr %private seq_cst, align 16
  %top = lshr i128 %wide, 64
  %d.value = trunc i128 %top to i32

  %v0 = insertelement <4 x i32> poison, i32 %a.value, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b.value, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c.value, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d.value, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}
