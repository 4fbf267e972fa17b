; A lane that is out of range gives only poison (LangRef, "insertelement" and "extractelement"), so
; optimisers move such an access above its guard. In OpVectorInsertDynamic and
; OpVectorExtractDynamic it is undefined behaviour (SPIR-V, "Composite Instructions"): the index
; must not reach them as it was loaded, unless behind a branch.
; RUN: %run %s
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: [[FIRST:%[0-9]+]] = OpBitwiseAnd %uint {{%[0-9]+}} %uint_3
; CHECK-NEXT: OpVectorInsertDynamic {{.*}} [[FIRST]]
; CHECK: [[SECOND:%[0-9]+]] = OpBitwiseAnd %uint {{%[0-9]+}} %uint_3
; CHECK-NEXT: OpVectorExtractDynamic {{.*}} [[SECOND]]
; EXPECT: 1 2 3 4 7
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %at = getelementptr i32, ptr addrspace(1) %in, i64 39
  %lane = load i32, ptr addrspace(1) %at
  %v = load <4 x i32>, ptr addrspace(1) %in, align 16
  %changed = insertelement <4 x i32> %v, i32 5, i32 %lane
  %read = extractelement <4 x i32> %v, i32 %lane
  %fits = icmp ult i32 %lane, 4
  %w = select i1 %fits, <4 x i32> %changed, <4 x i32> %v
  %x = select i1 %fits, i32 %read, i32 7
  store <4 x i32> %w, ptr addrspace(1) %out, align 16
  %last = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %x, ptr addrspace(1) %last
  ret void
}
