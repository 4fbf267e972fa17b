; What no GPU can express gets an error at its line, with the way out if there is one.
; RUN: split-file --leading-lines %s %t
; DEFINE: %{refuse} = not %spry -o %t/out.spv
; RUN: %{refuse} %t/assembly.ll 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
; RUN: %{refuse} %t/module-assembly.ll 2>&1 | FileCheck %s --check-prefix=MODULE-ASSEMBLY
; RUN: %{refuse} %t/indirectbr.ll 2>&1 | FileCheck %s --check-prefix=INDIRECTBR
; RUN: %{refuse} %t/va-arg.ll 2>&1 | FileCheck %s --check-prefix=VA-ARG
; RUN: %{refuse} %t/scalable.ll 2>&1 | FileCheck %s --check-prefix=SCALABLE
; RUN: %{refuse} %t/fp128.ll 2>&1 | FileCheck %s --check-prefix=FP128
; RUN: %{refuse} %t/thread-local.ll 2>&1 | FileCheck %s --check-prefix=THREAD-LOCAL
; RUN: %{refuse} %t/stackmap.ll 2>&1 | FileCheck %s --check-prefix=STACKMAP
; RUN: %{refuse} %t/other-target.ll 2>&1 | FileCheck %s --check-prefix=OTHER-TARGET
; RUN: %{refuse} %t/unknown.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: %{refuse} %t/rounding.ll 2>&1 | FileCheck %s --check-prefix=ROUNDING
; RUN: %{refuse} %t/matrix.ll 2>&1 | FileCheck %s --check-prefix=MATRIX
; RUN: %{refuse} %t/wide-atomic.ll 2>&1 | FileCheck %s --check-prefix=WIDE-ATOMIC
; RUN: %{refuse} %t/unaligned-atomic.ll 2>&1 | FileCheck %s --check-prefix=UNALIGNED-ATOMIC
; RUN: %{refuse} %t/constant-atomic.ll 2>&1 | FileCheck %s --check-prefix=CONSTANT-ATOMIC
; RUN: %{refuse} %t/constant-copy.ll 2>&1 | FileCheck %s --check-prefix=CONSTANT-COPY
; RUN: %{refuse} %t/input.ll 2>&1 | FileCheck %s --check-prefix=INPUT
; RUN: %{refuse} %t/called-filler.ll 2>&1 | FileCheck %s --check-prefix=CALLED-FILLER
; RUN: not test -e %t/out.spv

;--- assembly.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void asm sideeffect "nop", ""()
; ASSEMBLY: :[[@LINE-1]]:{{[0-9]+}}: error: inline assembly cannot be compiled
; ASSEMBLY: note: call an OpenCL or __spirv_* builtin
  ret void
}

;--- module-assembly.ll
; MODULE-ASSEMBLY: error: module asm: inline assembly
module asm "nop"

;--- indirectbr.ll
define void @f(ptr %p) {
  indirectbr ptr %p, [label %a]
; INDIRECTBR: :[[@LINE-1]]:{{[0-9]+}}: error: 'indirectbr' is for computed jumps
; INDIRECTBR: note: use a switch
a:
  ret void
}

;--- va-arg.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  %l = alloca ptr
  %a = va_arg ptr %l, i32
; VA-ARG: :[[@LINE-1]]:{{[0-9]+}}: error: 'va_arg' is for variable argument lists
; VA-ARG: note: pass the arguments in a struct
  ret void
}

;--- scalable.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  %v = load <vscale x 4 x i32>, ptr addrspace(1) %p
; SCALABLE: :[[@LINE-1]]:{{[0-9]+}}: error: <vscale x 4 x i32>: a scalable vector
; SCALABLE: note: use vectors of a fixed length
  ret void
}

;--- fp128.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  %v = call fp128 @llvm.sqrt.f128(fp128 0xL00000000000000004000000000000000)
; FP128: :[[@LINE-1]]:{{[0-9]+}}: error: fp128: arithmetic on a float wider than double
; FP128: note: use double
  ret void
}

;--- thread-local.ll
@g = thread_local addrspace(1) global i32 0
; THREAD-LOCAL: :[[@LINE-1]]:{{[0-9]+}}: error: 'g': a thread-local variable

;--- stackmap.ll
declare void @llvm.experimental.stackmap(i64, i32, ...)
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0)
; STACKMAP: :[[@LINE-1]]:{{[0-9]+}}: error: 'llvm.experimental.stackmap' is for stack maps
  ret void
}

;--- other-target.ll
declare i32 @llvm.nvvm.read.ptx.sreg.smid()
define spir_kernel void @k(ptr addrspace(1) %p) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.smid()
; OTHER-TARGET: :[[@LINE-1]]:{{[0-9]+}}: error: 'llvm.nvvm.read.ptx.sreg.smid' is for another target
  ret void
}

;--- unknown.ll
declare void @llvm.new.thing()
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void @llvm.new.thing()
; UNKNOWN: :[[@LINE-1]]:{{[0-9]+}}: error: 'llvm.new.thing' is not an intrinsic that Spry knows
; UNKNOWN: note: define it in a .td file
  ret void
}

;--- rounding.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void @llvm.set.rounding(i32 0)
; ROUNDING: :[[@LINE-1]]:{{[0-9]+}}: error: 'llvm.set.rounding' changes the rounding mode
  ret void
}

;--- matrix.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  %m = call <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32> zeroinitializer, i32 3, i32 2)
; MATRIX: :[[@LINE-1]]:{{[0-9]+}}: error: 'llvm.matrix.transpose.v4i32' is called with types or constants that LLVM does not allow
  ret void
}

;--- wide-atomic.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
; WIDE-ATOMIC: :[[@LINE-1]]:{{[0-9]+}}: error: an atomic access to i128 cannot be compiled
; WIDE-ATOMIC: note: atomics have 8, 16, 32 or 64 bits
  ret void
}

;--- unaligned-atomic.ll
define spir_kernel void @k(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i64 1 monotonic, align 4
; UNALIGNED-ATOMIC: :[[@LINE-1]]:{{[0-9]+}}: error: an atomic access to i64 must be aligned to 8 bytes
  ret void
}

;--- constant-atomic.ll
define spir_kernel void @k(ptr addrspace(2) %p) {
  atomicrmw add ptr addrspace(2) %p, i32 1 monotonic
; CONSTANT-ATOMIC: :[[@LINE-1]]:{{[0-9]+}}: error: this stores to address space 2, which is read-only
  ret void
}

;--- constant-copy.ll
define spir_kernel void @k(ptr addrspace(2) %p, ptr addrspace(1) %q, i64 %n) {
  call void @llvm.memcpy.p2.p1.i64(ptr addrspace(2) %p, ptr addrspace(1) %q, i64 %n, i1 false)
; CONSTANT-COPY: :[[@LINE-1]]:{{[0-9]+}}: error: this stores to address space 2, which is read-only
  ret void
}

;--- input.ll
@id = addrspace(7) global i32 1
; INPUT: :[[@LINE-1]]:{{[0-9]+}}: error: an input variable cannot have an initialiser

;--- called-filler.ll
@shared = internal addrspace(3) global i32 1
define spir_kernel void @inner() {
; CALLED-FILLER: :[[@LINE-1]]:{{[0-9]+}}: error: 'inner' uses local memory that has an initialiser
  store i32 2, ptr addrspace(3) @shared
  ret void
}
define spir_kernel void @outer() {
  call spir_kernel void @inner()
  ret void
}
