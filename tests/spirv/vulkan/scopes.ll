; Only a compute shader has a work-group, so elsewhere that scope becomes the device's.
; RUN: sed 's/STAGE/compute/g' %s | %dis - | FileCheck %s -DSCOPE=2
; RUN: sed 's/STAGE/pixel/g' %s | %dis - | FileCheck %s -DSCOPE=1
; CHECK: OpMemoryBarrier %uint_[[SCOPE]] %
target triple = "spirv1.6-unknown-vulkan1.3"

define void @main() "hlsl.shader"="STAGE" "hlsl.numthreads"="1,1,1" {
  fence syncscope("workgroup") acq_rel
  ret void
}
