; A module for Vulkan has kernels or shaders, and a kernel is not lost in silence.
; RUN: %compile %s 2>&1 | FileCheck %s
; CHECK: warning: the kernel 'other' is no entry point, since the module has a shader
target triple = "spirv-unknown-vulkan1.3-compute"

define spir_kernel void @other() {
  ret void
}

define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
  ret void
}
