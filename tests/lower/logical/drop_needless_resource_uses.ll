; Where bindings are implicit, constant conditions are folded and unused results go.
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s \
; RUN:   | %compile - --verify-each --reflect=%t.json --print-after=drop_needless_resource_uses 2>&1 | FileCheck %s
; RUN: grep '"binding": 0' %t.json
; CHECK: ; After drop_needless_resource_uses
; CHECK: define void @main
; CHECK-NOT: {{@spare|switch|br i1|store i32 1|store i32 2}}
; CHECK: store i32 7
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@spare = private constant [6 x i8] c"spare\00"
@out = private constant [4 x i8] c"out\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
entry:
  %spare = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @spare)
  %never = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %spare, i32 0)
  %length = call i32 @llvm.spv.resource.getdimensions.x(BUFFER %spare)
  %less = sub i8 1, 2
  %is_negative = icmp slt i8 %less, 0
  br i1 %is_negative, label %choose, label %first

first:
  store i32 1, ptr addrspace(11) %never
  br label %choose

choose:
  %mode = phi i32 [ 5, %entry ], [ 6, %first ]
  switch i32 %mode, label %second [ i32 4, label %second
                                    i32 5, label %end ]

second:
  store i32 2, ptr addrspace(11) %never
  br label %end

end:
  %value = phi i32 [ 7, %choose ], [ 8, %second ]
  %out = call BUFFER @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr @out)
  %place = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %out, i32 0)
  store i32 %value, ptr addrspace(11) %place
  ret void
}
