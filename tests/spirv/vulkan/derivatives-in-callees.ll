; A derivative counts for each entry point that reaches it through calls.
; RUN: %spry %s --spirv-ext=+all -o %t.spv --reflect=%t.json
; RUN: grep computeDerivativeGroupQuads %t.json
; RUN: sed 's/"compute"/"vertex"/; s/-compute/-vertex/' %s | not %spry - --spirv-ext=+all -o %t.spv 2>&1 | FileCheck %s
; CHECK: error: a derivative needs a fragment or compute shader, and 'main' is neither
target triple = "spirv-unknown-vulkan1.3-compute"

@x = internal addrspace(10) global float 1.0

define internal float @slope(float %v) noinline {
  %d = call float @llvm.spv.ddx.coarse(float %v)
  ret float %d
}

define void @main() "hlsl.numthreads"="2,2,1" "hlsl.shader"="compute" {
  %v = load float, ptr addrspace(10) @x
  %first = call float @slope(float %v)
  %second = call float @slope(float %first)
  store float %second, ptr addrspace(10) @x
  ret void
}
