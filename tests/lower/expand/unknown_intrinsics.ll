; --spirv-allow-unknown-intrinsics leaves to the driver only what Spry cannot compile.
; DEFINE: %{allow} = --spirv-allow-unknown-intrinsics
; RUN: %dis %s %{allow} --verify-each | FileCheck %s --implicit-check-not=ctpop
; RUN: %dis %s %{allow}=llvm.genx.,llvm.acme | FileCheck %s
; RUN: llvm-as %s -o - | %dis - %{allow}=llvm.acme %{allow}=llvm.genx. | FileCheck %s
; RUN: not %spry %s %{allow}=llvm.genx. -o %t.spv 2>&1 | FileCheck %s --check-prefix=OTHER
; RUN: not %spry %s %{allow} --target-env=vulkan1.3 -o %t.spv 2>&1 | FileCheck %s --check-prefix=VULKAN
; RUN: sed 's/^ *;ODD//' %s | not %spry - %{allow} -o %t.spv 2>&1 | FileCheck %s --check-prefix=ODD
; CHECK-DAG: OpDecorate [[LANE:%.*]] LinkageAttributes "llvm.genx.GenISA.simdLaneId" Import
; CHECK-DAG: OpDecorate [[MIX:%.*]] LinkageAttributes "llvm.acme.mix.i32" Import
; CHECK: OpFunctionCall %ushort [[LANE]]
; CHECK: OpFunctionCall %uint [[MIX]]
; CHECK: OpFunctionCall %uint [[MIX]]
; OTHER: error: 'llvm.acme.mix.i32' is not an intrinsic that Spry knows
; VULKAN: error: 'llvm.{{.*}}' is
; ODD: error: 'llvm.acme.wide' cannot be passed on with <32 x i16>
target triple = "spir64-unknown-unknown"

declare i16 @llvm.genx.GenISA.simdLaneId()
declare i32 @llvm.acme.mix.i32(i32, i1)
declare <32 x i16> @llvm.acme.wide()
declare i32 @llvm.ctpop.i32(i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i16 @llvm.genx.GenISA.simdLaneId()
  %wide = zext i16 %lane to i32
  %mixed = call i32 @llvm.acme.mix.i32(i32 %wide, i1 true)
  %again = call spir_func i32 @f(i32 %mixed)
  store i32 %again, ptr addrspace(1) %out
  ;ODD call <32 x i16> @llvm.acme.wide()
  ret void
}

define internal spir_func i32 @f(i32 %x) {
  %ones = call i32 @llvm.ctpop.i32(i32 %x)
  %mixed = call i32 @llvm.acme.mix.i32(i32 %ones, i1 false)
  ret i32 %mixed
}
