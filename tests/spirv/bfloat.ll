; With its extensions, bfloat is a type of its own, and then has arithmetic.
; RUN: %dis --spirv-ext=+SPV_KHR_bfloat16 %s | FileCheck %s --check-prefixes=CHECK,OPENCL
; RUN: %dis --spirv-ext=+SPV_KHR_bfloat16 --target-env=vulkan1.3 --reflect=%t.json %s | FileCheck %s
; RUN: FileCheck %s --check-prefix=FEATURES < %t.json
; RUN: %dis --spirv-ext=+SPV_KHR_bfloat16 --spirv-capability=-BFloat16TypeKHR %s | not grep BFloat16
; RUN: %run %s
; DEFINE: %{intel} = %spry %s -o %t.spv --verify-each --print-after=legalize_types \
; DEFINE:   --spirv-ext=+SPV_KHR_bfloat16,+SPV_EXT_shader_atomic_float_add \
; DEFINE:   --spirv-ext=+SPV_INTEL_bfloat16_arithmetic,+SPV_INTEL_16bit_atomics
; RUN: %{intel} 2>&1 | FileCheck %s --check-prefix=INTEL
;
; spirv-dis does not know Intel's drafts, so these are the numbers of their capabilities.
; RUN: od -An -v -tu4 -w4 %t.spv | grep -A1 -x ' *131089' | FileCheck %s --check-prefix=NUMBERS
; RUN: %{intel} --spirv-capability=-Int16AtomicsINTEL 2>&1 | FileCheck %s --check-prefix=SWAPS
target triple = "spir64"

; CHECK: OpCapability BFloat16TypeKHR
; CHECK: OpExtension "SPV_KHR_bfloat16"
; CHECK: [[BFLOAT:%.*]] = OpTypeFloat 16 BFloat16KHR
; CHECK: OpFConvert %float
; CHECK: OpFMul %float
; OPENCL: OpFConvert [[BFLOAT]]
; FEATURES: shaderBFloat16Type

; INTEL: fmul <2 x bfloat>
; INTEL: fcmp olt bfloat
; INTEL: atomicrmw fadd {{.*}}, bfloat
; INTEL: atomicrmw or {{.*}}, i16
; NUMBERS-DAG: 6226
; NUMBERS-DAG: 6255
; NUMBERS-DAG: 6260
; NUMBERS-DAG: 6261
; SWAPS: cmpxchg {{.*}}, i16

@table = addrspace(2) constant { i8, [2 x bfloat] } { i8 0, [2 x bfloat] [bfloat 2.0, bfloat -3.0] }

; KERNEL: test x16[8]=0x4000,0x4040,1,0x3F80,0,0,0,0 x16=0x40A0
; EXPECT: 0x4080 0x4110 0x11 0xC000 0x4080 0x3F80 0x40A0 0x40A0
define spir_kernel void @test(ptr addrspace(1) %out, bfloat %five) {
  %x = load <2 x bfloat>, ptr addrspace(1) %out
  %squares = fmul <2 x bfloat> %x, %x
  store <2 x bfloat> %squares, ptr addrspace(1) %out
  %four = extractelement <2 x bfloat> %squares, i32 0
  %is_less = fcmp olt bfloat %four, %five
  %index = zext i1 %is_less to i32
  %entry = getelementptr { i8, [2 x bfloat] }, ptr addrspace(2) @table, i32 0, i32 1, i32 %index
  %term = load bfloat, ptr addrspace(2) %entry
  %out3 = getelementptr bfloat, ptr addrspace(1) %out, i32 3
  %one = atomicrmw fadd ptr addrspace(1) %out3, bfloat %term monotonic
  %out2 = getelementptr bfloat, ptr addrspace(1) %out, i32 2
  atomicrmw or ptr addrspace(1) %out2, i16 16 monotonic
  %wide = fpext bfloat %five to double
  %back = fptrunc double %wide to bfloat
  %whole = fptoui bfloat %back to i24
  %again = uitofp i24 %whole to bfloat
  %first = insertelement <5 x bfloat> splat (bfloat 1.0), bfloat %four, i32 0
  %third = insertelement <5 x bfloat> %first, bfloat %again, i32 2
  %negated = fneg <5 x bfloat> %third
  %sizes = call <5 x bfloat> @llvm.fabs(<5 x bfloat> %negated)
  %rest = shufflevector <5 x bfloat> %sizes, <5 x bfloat> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 2>
  %out4 = getelementptr bfloat, ptr addrspace(1) %out, i32 4
  store <4 x bfloat> %rest, ptr addrspace(1) %out4
  ret void
}
