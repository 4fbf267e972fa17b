; RUN: %run %s --spirv-ext=+SPV_INTEL_memory_access_aliasing
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %dis %s | not grep Alias
; CHECK: OpAliasDomainDeclINTEL
; CHECK: OpDecorateId {{.*}} NoAliasINTEL
; CHECK: OpLoad {{.*}} AliasScopeINTELMask|NoAliasINTELMask [[IN:%[0-9]+]] [[OUT:%[0-9]+]]
; CHECK: OpStore {{.*}} AliasScopeINTELMask|NoAliasINTELMask [[OUT]] [[IN]]
; Alias scopes on a load and a store.
; EXPECT: 42 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %value = load i32, ptr addrspace(1) %in, align 4, !alias.scope !0, !noalias !3
  %sum = call spir_func i32 @add41(i32 %value), !noalias !0
  store i32 %sum, ptr addrspace(1) %out, align 4, !alias.scope !3, !noalias !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2, !"in"}
!2 = distinct !{!2, !"test"}
!3 = !{!4}
!4 = distinct !{!4, !2, !"out"}

define internal spir_func i32 @add41(i32 %x) {
  %sum = add i32 %x, 41
  ret i32 %sum
}
