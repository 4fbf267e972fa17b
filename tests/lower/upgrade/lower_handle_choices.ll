; A choice of images becomes one of numbers, and the user is repeated for each image.
; RUN: %compile %s --print-after=lower_handle_choices 2>&1 | FileCheck %s
; CHECK: ; After lower_handle_choices
; CHECK: [[N:%.+]] = select i1 {{%.+}}, i32 1, i32 2
; CHECK-NEXT: switch i32 [[N]]
; CHECK: [[B:%.+]] = call {{.*}} %b)
; CHECK: [[A:%.+]] = call {{.*}} %a)
; CHECK: phi i32 [ [[B]], {{.*}} ], [ [[A]],
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %b) {
  %c = icmp eq i32 %n, 0
  %image = select i1 %c, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %a, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %b
  %w = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  store i32 %w, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
