; An instruction that has no row gets its operands, capability and extension from the grammar.
; RUN: %dis --spirv-ext=+all %s | FileCheck %s
; RUN: not %spry --spirv-ext=+all,-SPV_INTEL_shader_integer_functions2 %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=FORBIDDEN
; RUN: not %spry %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=NONE
; FORBIDDEN: error: UAverageINTEL needs SPV_INTEL_shader_integer_functions2
; NONE: error: {{.*}} needs SPV_
; CHECK-DAG: OpCapability IntegerFunctions2INTEL
; CHECK-DAG: OpCapability SubgroupVoteKHR
; CHECK-DAG: OpExtension "SPV_AMD_shader_ballot"
; CHECK-DAG: OpExtension "SPV_KHR_subgroup_vote"
target triple = "spirv64-unknown-unknown"

; CHECK: OpSubgroupAllKHR %bool
; CHECK: OpGroupIAddNonUniformAMD %uint %uint_3 InclusiveScan
; CHECK: OpPtrAccessChain %_ptr_CrossWorkgroup_uint {{%.*}} %uint_2 %uint_1
define spir_kernel void @test(ptr addrspace(1) %out, i32 %a) {
  %is_one = icmp eq i32 %a, 1
  %all = call i1 @__spirv_SubgroupAllKHR(i1 %is_one)
  %one = zext i1 %all to i32
  %sum = call i32 @__spirv_GroupIAddNonUniformAMD(i32 3, i32 1, i32 %one)
  %mean = call i32 @__spirv_UAverageINTEL(i32 %sum, i32 %a)
  %at = call ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1Dv4_iii(ptr addrspace(1) %out, i32 2, i32 1)
  store i32 %mean, ptr addrspace(1) %at
  ret void
}

declare i1 @__spirv_SubgroupAllKHR(i1)
declare i32 @__spirv_GroupIAddNonUniformAMD(i32, i32, i32)
declare i32 @__spirv_UAverageINTEL(i32, i32)
declare ptr addrspace(1) @_Z22__spirv_PtrAccessChainPU3AS1Dv4_iii(ptr addrspace(1), i32, i32)
