; A shader's global size is its number of work-groups times their size.
; RUN: %compile %s --print-after=derive_system_values 2>&1 | FileCheck %s
; CHECK: ; After derive_system_values
; CHECK: [[COUNT:%.+]] = system_value NumWorkgroups
; CHECK-NEXT: mul <3 x i32> [[COUNT]], <i32 4, i32 1, i32 1>
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@w = internal addrspace(3) global i32 undef

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %n = call i32 @_Z15get_global_sizej(i32 0)
  store i32 %n, ptr addrspace(3) @w
  ret void
}

declare i32 @_Z15get_global_sizej(i32)
