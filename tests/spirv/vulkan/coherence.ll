; Whatever orders accesses to buffers makes them Coherent, and nothing else does.
; DEFINE: %{with} = sed -e 's/^  STEP/'"$step"/ -e 's/PTR/ptr addrspace(11) %%p/' %s | %dis -
; DEFINE: %{orders} = %{with} | FileCheck %s
; DEFINE: %{relaxed} = %{with} | FileCheck %s --check-prefix=RELAXED
; RUN: step='load atomic i32, PTR acquire, align 4'; %{orders}
; RUN: step='store atomic i32 1, PTR release, align 4'; %{orders}
; RUN: step='atomicrmw fadd PTR, float 1.0 seq_cst'; %{orders}
; RUN: step='cmpxchg PTR, i32 0, i32 1 monotonic acquire'; %{orders}
; RUN: step='fence release'; %{orders}
; RUN: step='call void @llvm.spv.device.memory.barrier()'; %{orders}
; RUN: step='call void @__spirv_ControlBarrier(i32 2, i32 1, i32 72)'; %{orders}
; RUN: step='call void @__spirv_MemoryBarrier(i32 1, i32 72)'; %{orders}
; RUN: step='atomicrmw add PTR, i32 1 monotonic'; %{relaxed}
; RUN: step='call void @llvm.spv.group.memory.barrier()'; %{relaxed}
; RUN: step='load atomic i32, PTR seq_cst, align 4'; %{with} | FileCheck %s --check-prefix=TOTAL
; TOTAL: OpStore
; TOTAL: OpMemoryBarrier
; TOTAL: OpAtomicLoad
; CHECK: OpDecorate %data Coherent
; RELAXED-NOT: Coherent
; RELAXED: OpStore
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@name = private constant [5 x i8] c"data\00"

declare void @__spirv_ControlBarrier(i32, i32, i32)
declare void @__spirv_MemoryBarrier(i32, i32)

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %p = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 0)
  %message = getelementptr i32, ptr addrspace(11) %p, i32 1
  store i32 42, ptr addrspace(11) %message
  STEP
  ret void
}
