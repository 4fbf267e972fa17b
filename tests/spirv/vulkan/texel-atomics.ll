; An atomic operation on a texel stays atomic.
; RUN: sed 's/COUNTS/target("spirv.Image", i32, 5, 2, 0, 0, 2, 33)/g' %s | %dis - | FileCheck %s
; CHECK: [[TEXEL:%[a-z0-9_]+]] = OpImageTexelPointer
; CHECK: OpAtomicIAdd %uint [[TEXEL]]
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@counts = private constant [7 x i8] c"counts\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %counts = call COUNTS @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @counts)
  %texel = call ptr addrspace(11) @llvm.spv.resource.getpointer(COUNTS %counts, i32 1)
  atomicrmw add ptr addrspace(11) %texel, i32 1 monotonic
  ret void
}
