; Unoptimised C keeps a pointer in a stack slot, and accesses memory through what it loads from there.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=1,2,3,4 | FileCheck %s
; CHECK: data: 8 9 10 4
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@data = private constant [5 x i8] c"data\00"

; for (int *p = data; p != data + 3;) *p++ += 7;
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %buffer = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @data)
  %start = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 0)
  %end = getelementptr i32, ptr addrspace(11) %start, i32 3
  %slot = alloca ptr addrspace(11)
  store ptr addrspace(11) %start, ptr %slot
  br label %check
check:
  %now = load ptr addrspace(11), ptr %slot
  %goes_on = icmp ne ptr addrspace(11) %now, %end
  br i1 %goes_on, label %body, label %done
body:
  %p = load ptr addrspace(11), ptr %slot
  %next = getelementptr i32, ptr addrspace(11) %p, i32 1
  store ptr addrspace(11) %next, ptr %slot
  %old = load i32, ptr addrspace(11) %p
  %new = add i32 %old, 7
  store i32 %new, ptr addrspace(11) %p
  br label %check
done:
  ret void
}
