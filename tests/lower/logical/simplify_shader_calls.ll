; The markers of a lifetime go.
; RUN: %compile %s --print-after=simplify_shader_calls 2>&1 | FileCheck %s
; CHECK: ; After simplify_shader_calls
; CHECK: alloca i32
; CHECK-NEXT: store i32 1
; CHECK-NEXT: ret void
target triple = "spirv1.6-unknown-vulkan1.3-compute"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %v = alloca i32
  call void @llvm.lifetime.start.p0(ptr %v)
  store i32 1, ptr %v
  call void @llvm.lifetime.end.p0(ptr %v)
  ret void
}
