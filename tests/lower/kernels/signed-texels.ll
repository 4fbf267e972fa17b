; Vulkan's type of an image must have the sign of its format. In SPIR-V friendly IR the name tells.
; RUN: %run --target-env=vulkan1.3 %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK-DAG: OpTypeImage %int 2D 0 0 0 1 Unknown
; CHECK-DAG: OpTypeImage %uint 2D 0 0 0 1 Unknown
; CHECK-DAG: OpTypeImage %int 2D 0 0 0 2 Unknown
; CHECK-NOT: OpTypeImage
target triple = "spirv64-unknown-unknown"

; KERNEL: add i16[1x1] i8[1x1]=-1,-2,-3,-4 u8[1x1]=200,0,0,0
; EXPECT: 199 -2 -3 -4
define spir_kernel void @add(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out,
                             target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %signed,
                             target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %unsigned) {
  %a = call <4 x i32> @_Z17__spirv_ImageReadIDv4_i14ocl_image2d_roDv2_iET_T0_T1_(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %signed, <2 x i32> zeroinitializer)
  %b = call <4 x i32> @_Z17__spirv_ImageReadIDv4_j14ocl_image2d_roDv2_iET_T0_T1_(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %unsigned, <2 x i32> zeroinitializer)
  %sum = add <4 x i32> %a, %b
  call void @_Z18__spirv_ImageWrite14ocl_image2d_woDv2_iDv4_i(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %out, <2 x i32> zeroinitializer, <4 x i32> %sum)
  ret void
}

declare <4 x i32> @_Z17__spirv_ImageReadIDv4_i14ocl_image2d_roDv2_iET_T0_T1_(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
declare <4 x i32> @_Z17__spirv_ImageReadIDv4_j14ocl_image2d_roDv2_iET_T0_T1_(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), <2 x i32>)
declare void @_Z18__spirv_ImageWrite14ocl_image2d_woDv2_iDv4_i(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x i32>)
