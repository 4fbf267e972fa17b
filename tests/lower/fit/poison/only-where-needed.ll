; A guard costs time on the device, so code that cannot reach the case has none.
; RUN: %dis %s --spirv-ext=+SPV_KHR_no_integer_wrap_decoration | FileCheck %s
; CHECK: OpDecorate [[KEPT:%[0-9]+]] NoSignedWrap
; CHECK-NOT: NoSignedWrap
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: %used = OpFunction
; CHECK-NOT: {{OpSelect|OpBitwiseAnd}}
; CHECK: [[KEPT]] = OpIAdd
; CHECK-NOT: {{OpSelect|OpBitwiseAnd}}
define void @used(ptr addrspace(1) %out, float %x, i32 %n) {
  %i = fptosi float %x to i32
  %s = shl i32 %i, %n
  %r = add nsw i32 %s, 1
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: %in_range = OpFunction
; CHECK: OpBitwiseAnd
; CHECK-NOT: {{OpSelect|OpBitwiseAnd|Volatile}}
define i32 @in_range(<3 x i32> noundef %v, i32 noundef %n) {
  %bit = and i32 %n, 1
  %lane = extractelement <3 x i32> %v, i32 %bit
  %s = shl i32 %lane, %bit
  %f = freeze i32 %s
  ret i32 %f
}

; CHECK-LABEL: %behind_a_branch = OpFunction
; CHECK-COUNT-2: OpSelect
; CHECK-NEXT: OpConvertFToU
define void @behind_a_branch(ptr addrspace(1) %out, float %x, i1 %fits) {
  %i = fptoui float %x to i32
  %r = add nsw i32 %i, 1
  br i1 %fits, label %write, label %done
write:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
