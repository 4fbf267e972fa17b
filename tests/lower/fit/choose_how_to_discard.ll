; The pass only notes its choice: a derivative after a discard needs a helper invocation.
; RUN: %compile %s --target-env=vulkan1.2 --print-after=choose_how_to_discard 2>&1 | FileCheck %s
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CHOICE
; CHOICE: OpDemoteToHelperInvocation
; CHECK: ; After choose_how_to_discard
; CHECK: call void @llvm.spv.discard()
; CHECK-NEXT: spirv DPdxCoarse
target triple = "spirv1.6-unknown-vulkan1.3-pixel"

define void @main() "hlsl.shader"="pixel" {
  call void @llvm.spv.discard()
  %d = call float @llvm.spv.ddx.coarse.f32(float 1.0)
  ret void
}
