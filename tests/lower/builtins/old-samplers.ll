; SPIR 1.2 passes a sampler as an integer, and leaves an image's access to the kernel's metadata.
; RUN: %dis %s | FileCheck %s
; CHECK-DAG: [[READ:%[0-9]+]] = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
; CHECK-DAG: [[WRITE:%[0-9]+]] = OpTypeImage %void 2D 0 0 0 0 Unknown WriteOnly
; CHECK-DAG: [[SAMPLER:%[0-9]+]] = OpTypeSampler
; CHECK-DAG: OpConstantSampler [[SAMPLER]] Clamp 0 Nearest
; CHECK: OpFunctionParameter [[READ]]
; CHECK: OpFunctionParameter [[WRITE]]
; CHECK: OpFunctionParameter [[SAMPLER]]
; CHECK-NOT: OpBitcast
; CHECK: OpImageWrite
target triple = "spir64"

define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %sampler)
    !kernel_arg_access_qual !{!"read_only", !"write_only", !"none"}
    !kernel_arg_type !{!"image2d_t", !"image2d_t", !"sampler_t"} {
  %slot = alloca i32
  store i32 %sampler, ptr %slot
  %loaded = load i32, ptr %slot
  %a = call <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %from, i32 %loaded, <2 x i32> zeroinitializer)
  %b = call <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %from, i32 20, <2 x i32> zeroinitializer)
  %sum = fadd <4 x float> %a, %b
  call void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1) %to, <2 x i32> zeroinitializer, <4 x float> %sum)
  ret void
}

declare <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)
declare void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1), <2 x i32>, <4 x float>)
