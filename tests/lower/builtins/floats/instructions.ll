; The extensions' instructions on floats: as themselves where they are allowed, and else computed.
; RUN: %run %s
; RUN: %run --target-env=vulkan1.3 %s
; DEFINE: %{intel} = --spirv-ext=+SPV_INTEL_bfloat16_conversion,+SPV_INTEL_tensor_float32_conversion
; RUN: %dis %{intel} --spirv-ext=+SPV_KHR_fma,+SPV_EXT_float8,+SPV_KHR_bfloat16 %s | FileCheck %s --check-prefixes=CHECK,OPENCL
; RUN: %dis %{intel} --spirv-ext=+SPV_KHR_fma,+SPV_EXT_float8,+SPV_KHR_bfloat16 --target-env=vulkan1.3 %s | FileCheck %s --implicit-check-not=INTEL
; RUN: %compile --spirv-ext=+SPV_EXT_float8 %s
; RUN: %spry --spirv-ext=+SPV_INTEL_sigmoid %s --print-after=lower_builtins -o %t.spv 2>&1 | FileCheck %s --check-prefix=SIGMOID
target triple = "spir64"

declare <8 x float> @_Z21__spirv_FSigmoidINTELDv8_f(<8 x float>)
declare float @_Z13intel_sigmoidf(float)
declare <2 x float> @_Z37intel_round_as_tensor_float322_float2Dv2_f(<2 x float>)
declare float @_Z35intel_round_as_tensor_float32_floatf(float)
declare i16 @_Z32intel_convert_bfloat16_as_ushortf(float)
declare float @__spirv_ConvertBF16ToFINTEL(i16)
declare float @__spirv_RoundFToTF32INTEL(float)
declare float @__spirv_FmaKHR(float, float, float)
declare float @_Z3fmafff(float, float, float)
declare <8 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv8_Dh(<8 x half>)
declare <2 x bfloat> @_Z36__builtin_spirv_ConvertE5M2ToBF16EXTDv2_c(<2 x i8>)
declare i8 @__builtin_spirv_ConvertFP32ToE4M3EXT(float)
declare <4 x half> @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTs(i16)
declare <2 x i8> @_Z38__builtin_spirv_ConvertFP16ToInt4INTELDv4_Dh(<4 x half>)
declare <8 x i8> @__builtin_spirv_StochasticRoundFP16ToE5M2INTEL(<8 x half>, i32, ptr addrspace(1))

; CHECK: OpDecorate [[CLAMPED:%.*]] SaturatedToLargestFloat8NormalConversionEXT
; CHECK-DAG: OpTypeFloat 8 Float8E4M3EXT
; CHECK-DAG: OpTypeFloat 8 Float8E5M2EXT
; CHECK-DAG: OpTypeFloat 16 BFloat16KHR

; SIGMOID: FSigmoidINTEL
; KERNEL: sigmoid f32[8]=0,2,-80,1000,inf,-inf,nan,-1
; EXPECT: 0.5 ~0.880797 ~1.80485e-35 1 1 0 nan ~0.268941
define spir_kernel void @sigmoid(ptr addrspace(1) %out) {
  %x = load <8 x float>, ptr addrspace(1) %out
  %y = call <8 x float> @_Z21__spirv_FSigmoidINTELDv8_f(<8 x float> %x)
  store <8 x float> %y, ptr addrspace(1) %out
  ret void
}

; OPENCL: OpConvertFToBF16INTEL
; OPENCL: OpConvertBF16ToFINTEL
; OPENCL: OpRoundFToTF32INTEL
; CHECK-COUNT-2: OpFmaKHR
; KERNEL: singles f32[4]=531,2049,4097,-16785408
; EXPECT: 532 2048 1 1
define spir_kernel void @singles(ptr addrspace(1) %out) {
  %x = load <4 x float>, ptr addrspace(1) %out
  %x0 = extractelement <4 x float> %x, i32 0
  %x1 = extractelement <4 x float> %x, i32 1
  %x2 = extractelement <4 x float> %x, i32 2
  %x3 = extractelement <4 x float> %x, i32 3
  %bits = call i16 @_Z32intel_convert_bfloat16_as_ushortf(float %x0)
  %r0 = call float @__spirv_ConvertBF16ToFINTEL(i16 %bits)
  %r1 = call float @__spirv_RoundFToTF32INTEL(float %x1)
  %r2 = call float @__spirv_FmaKHR(float %x2, float %x2, float %x3)
  %r3 = call float @_Z3fmafff(float %x2, float %x2, float %x3)
  %y0 = insertelement <4 x float> poison, float %r0, i32 0
  %y1 = insertelement <4 x float> %y0, float %r1, i32 1
  %y2 = insertelement <4 x float> %y1, float %r2, i32 2
  %y3 = insertelement <4 x float> %y2, float %r3, i32 3
  store <4 x float> %y3, ptr addrspace(1) %out
  ret void
}

; OPENCL-COUNT-2: OpRoundFToTF32INTEL
; KERNEL: in_opencl_c f32[4]=2049,2051,4099,2
; EXPECT: 2048 2052 4100 ~0.880797
define spir_kernel void @in_opencl_c(ptr addrspace(1) %out) {
  %pair = load <2 x float>, ptr addrspace(1) %out
  %rounded = call <2 x float> @_Z37intel_round_as_tensor_float322_float2Dv2_f(<2 x float> %pair)
  store <2 x float> %rounded, ptr addrspace(1) %out
  %third = getelementptr float, ptr addrspace(1) %out, i32 2
  %x = load float, ptr addrspace(1) %third
  %near = call float @_Z35intel_round_as_tensor_float32_floatf(float %x)
  store float %near, ptr addrspace(1) %third
  %fourth = getelementptr float, ptr addrspace(1) %out, i32 3
  %y = load float, ptr addrspace(1) %fourth
  %sigmoid = call float @_Z13intel_sigmoidf(float %y)
  store float %sigmoid, ptr addrspace(1) %fourth
  ret void
}

; CHECK: [[CLAMPED]] = OpFConvert
; KERNEL: float8 x8[8] f16[8]=1,-2,448,1000,-inf,0.015625,0.001953125,17 x16[2]
; EXPECT: 0x38 0xC0 0x7E 0x7E 0xFE 8 1 0x58
; EXPECT@2: 0x3F00 0xC000
define spir_kernel void @float8(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %wide) {
  %x = load <8 x half>, ptr addrspace(1) %in
  %codes = call <8 x i8> @_Z43__builtin_spirv_ClampConvertFP16ToE4M3INTELDv8_Dh(<8 x half> %x)
  store <8 x i8> %codes, ptr addrspace(1) %out
  %two = shufflevector <8 x i8> %codes, <8 x i8> poison, <2 x i32> <i32 0, i32 1>
  %y = call <2 x bfloat> @_Z36__builtin_spirv_ConvertE5M2ToBF16EXTDv2_c(<2 x i8> %two)
  store <2 x bfloat> %y, ptr addrspace(1) %wide
  ret void
}

; Towards zero, upwards, downwards, and saturated.
; KERNEL: decorated x8[4] f32[2]=-1.1,500
; EXPECT: 0xB8 0xB8 0xB9 0x7E
define spir_kernel void @decorated(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %both = load <2 x float>, ptr addrspace(1) %in
  %x = extractelement <2 x float> %both, i32 0
  %large = extractelement <2 x float> %both, i32 1
  %r0 = call i8 @__builtin_spirv_ConvertFP32ToE4M3EXT(float %x), !spirv.Decorations !{!{i32 39, i32 1}}
  %r1 = call i8 @__builtin_spirv_ConvertFP32ToE4M3EXT(float %x), !spirv.Decorations !{!{i32 39, i32 2}}
  %r2 = call i8 @__builtin_spirv_ConvertFP32ToE4M3EXT(float %x), !spirv.Decorations !{!{i32 39, i32 3}}
  %r3 = call i8 @__builtin_spirv_ConvertFP32ToE4M3EXT(float %large), !spirv.Decorations !{!{i32 4216}}
  %y0 = insertelement <4 x i8> poison, i8 %r0, i32 0
  %y1 = insertelement <4 x i8> %y0, i8 %r1, i32 1
  %y2 = insertelement <4 x i8> %y1, i8 %r2, i32 2
  %y3 = insertelement <4 x i8> %y2, i8 %r3, i32 3
  store <4 x i8> %y3, ptr addrspace(1) %out
  ret void
}

; KERNEL: packed x16[2]=0xF731 f16[4]
; EXPECT: 0xA610
; EXPECT@1: 0.5 1.5 6 -6
define spir_kernel void @packed(ptr addrspace(1) %out, ptr addrspace(1) %wide) {
  %codes = load i16, ptr addrspace(1) %out
  %x = call <4 x half> @_Z36__builtin_spirv_ConvertE2M1ToFP16EXTs(i16 %codes)
  store <4 x half> %x, ptr addrspace(1) %wide
  %wholes = call <2 x i8> @_Z38__builtin_spirv_ConvertFP16ToInt4INTELDv4_Dh(<4 x half> %x)
  store <2 x i8> %wholes, ptr addrspace(1) %out
  ret void
}

; With the seeds that it gives, 1.0625 becomes 1.25 in about a quarter of 8,000 lanes.
; KERNEL: chance f32[1] u32[1]=7
; EXPECT: 25
define spir_kernel void @chance(ptr addrspace(1) %out, ptr addrspace(1) %next) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %seed = load i32, ptr addrspace(1) %next
  %codes = call <8 x i8> @__builtin_spirv_StochasticRoundFP16ToE5M2INTEL(<8 x half> splat (half 1.0625), i32 %seed, ptr addrspace(1) %next)
  %ups = sub <8 x i8> %codes, splat (i8 60)
  %sum = call i8 @llvm.vector.reduce.add(<8 x i8> %ups)
  %word = zext i8 %sum to i32
  %more = add i32 %count, %word
  %j = add i32 %i, 1
  %goes_on = icmp ult i32 %j, 1000
  br i1 %goes_on, label %loop, label %done
done:
  %near = add i32 %more, 200
  %twentieths = udiv i32 %near, 400
  %percent = mul i32 %twentieths, 5
  %result = uitofp i32 %percent to float
  store float %result, ptr addrspace(1) %out
  ret void
}
