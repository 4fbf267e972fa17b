; A discard that does not demote ends its block.
; RUN: %compile %s --target-env=vulkan1.2 --print-after=end_blocks_at_discards 2>&1 | FileCheck %s
; CHECK: ; After end_blocks_at_discards
; CHECK: spirv Kill
; CHECK-NEXT: unreachable
target triple = "spirv1.6-unknown-vulkan1.3-pixel"

define void @main() "hlsl.shader"="pixel" {
  call void @llvm.spv.discard()
  ret void
}
