; RUN: %dis %s | FileCheck %s --implicit-check-not=LocalSizeHint
; RUN: llvm-as %s -o - | %dis - | FileCheck %s --implicit-check-not=LocalSizeHint
target triple = "spirv64-unknown-unknown"

; A required size leaves no room for a hint, however each is given.
; CHECK: OpExecutionMode %sized LocalSize 1 1 1
; CHECK: OpExecutionMode %listed LocalSize 1 1 1
; CHECK: OpExecutionMode %hinted LocalSizeHint 2 3 4
define spir_kernel void @sized() !reqd_work_group_size !0 !work_group_size_hint !0 { ret void }
define spir_kernel void @listed() !reqd_work_group_size !0 { ret void }
define spir_kernel void @hinted() !work_group_size_hint !{i32 2, i32 3, i32 4} { ret void }
!spirv.ExecutionMode = !{!1}
!0 = !{i32 1, i32 1, i32 1}
!1 = !{ptr @listed, i32 18, i32 2, i32 2, i32 2}

; CHECK-DAG: [[EVENT:%[^ ]+]] = OpTypeEvent
; CHECK-DAG: [[IMAGE:%[^ ]+]] = OpTypeImage {{.*}} WriteOnly
; CHECK: %event = OpFunctionParameter [[EVENT]]
define spir_func void @assigned(ptr %event) {
  call void @llvm.spv.assign.type(ptr %event, metadata target("spirv.Event") poison)
  ret void
}

; The access in the metadata follows the image into a callee.
; CHECK: %image = OpFunctionParameter [[IMAGE]]
; CHECK: %passed = OpFunctionParameter [[IMAGE]]
define spir_kernel void @writes(target("spirv.Image", void, 1, 0, 0, 0, 0, 0) %image)
    !kernel_arg_access_qual !{!"write_only"} {
  call spir_func void @helper(target("spirv.Image", void, 1, 0, 0, 0, 0, 0) %image)
  ret void
}
define internal spir_func void @helper(target("spirv.Image", void, 1, 0, 0, 0, 0, 0) %passed) {
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(
      target("spirv.Image", void, 1, 0, 0, 0, 0, 0) %passed, <2 x i32> zeroinitializer, <4 x float> zeroinitializer)
  ret void
}
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(
    target("spirv.Image", void, 1, 0, 0, 0, 0, 0), <2 x i32>, <4 x float>)
