; A pointer that reaches a builtin for images becomes an image.
; RUN: %compile %s --print-after=recover_handles 2>&1 | FileCheck %s
; CHECK: ; After recover_handles
; CHECK: define {{.*}} target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
; CHECK: call {{.*}}(target("spirv.Image", {{.*}}) %image)
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %image) {
  %w = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  store i32 %w, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
