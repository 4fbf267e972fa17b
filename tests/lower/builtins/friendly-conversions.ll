; The conversions, pointer casts and stores of SPIR-V friendly IR.
; RUN: %run %s
; EXPECT: 4294967294 4294967295 4294967295 0 127 16777218 1073741824 15361 1
target triple = "spir64-unknown-unknown"

declare spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float)
declare spir_func float @_Z26__spirv_ConvertSToF_Rfloati(i32)
declare spir_func float @_Z30__spirv_ConvertUToF_Rfloat_rtpj(i32)
declare spir_func i32 @_Z21__spirv_SConvert_Rintc(i8)
declare spir_func i8 @_Z27__spirv_UConvert_Ruchar_satj(i32)
declare spir_func i32 @_Z28__spirv_SatConvertSToU_Ruinti(i32)
declare spir_func i8 @_Z28__spirv_SatConvertUToS_Rcharj(i32)
declare spir_func i32 @_Z15__spirv_Bitcastf(float)
declare spir_func void @_Z25__spirv_ocl_vstore_half_rfmPU3AS1Dhi(float, i64, ptr addrspace(1), i32)
declare spir_func i64 @_Z21__spirv_ConvertPtrToUPU3AS1i(ptr addrspace(1))

define spir_func void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %cell
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in
  %minus_one = sub i32 0, %one
  %real = call spir_func float @_Z26__spirv_ConvertSToF_Rfloati(i32 %minus_one)
  %between = fmul float %real, 1.25
  %down = call spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float %between)
  call spir_func void @put(ptr addrspace(1) %out, i32 0, i32 %down)

  %byte = call spir_func i8 @_Z27__spirv_UConvert_Ruchar_satj(i32 256)
  %most = sext i8 %byte to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 1, i32 %most)
  %extended = call spir_func i32 @_Z21__spirv_SConvert_Rintc(i8 %byte)
  call spir_func void @put(ptr addrspace(1) %out, i32 2, i32 %extended)
  %floor = call spir_func i32 @_Z28__spirv_SatConvertSToU_Ruinti(i32 %minus_one)
  call spir_func void @put(ptr addrspace(1) %out, i32 3, i32 %floor)
  %ceiling = call spir_func i8 @_Z28__spirv_SatConvertUToS_Rcharj(i32 %minus_one)
  %ceiling_word = zext i8 %ceiling to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 4, i32 %ceiling_word)

  %inexact = add i32 %one, 16777216
  %up = call spir_func float @_Z30__spirv_ConvertUToF_Rfloat_rtpj(i32 %inexact)
  %up_word = fptoui float %up to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 5, i32 %up_word)
  %two = fmul float %real, -2.0
  %bits = call spir_func i32 @_Z15__spirv_Bitcastf(float %two)
  call spir_func void @put(ptr addrspace(1) %out, i32 6, i32 %bits)

  %above_one = fmul float %real, 0xBFF0000020000000
  call spir_func void @_Z25__spirv_ocl_vstore_half_rfmPU3AS1Dhi(float %above_one, i64 14,
      ptr addrspace(1) %out, i32 2)
  %address = call spir_func i64 @_Z21__spirv_ConvertPtrToUPU3AS1i(ptr addrspace(1) %in)
  %own = ptrtoint ptr addrspace(1) %in to i64
  %same = icmp eq i64 %address, %own
  %same_word = zext i1 %same to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 8, i32 %same_word)
  ret void
}
