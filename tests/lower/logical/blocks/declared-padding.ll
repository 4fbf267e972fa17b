; What a shader reads from the padding of a constant buffer is what the host put there.
; RUN: %compile %s --reflect=%t.json
; RUN: %pipeline vkrun %t rows=$(seq -s, 8) copied=$(seq -s, 11 18) widened=$(seq -s, 21 28) \
; RUN:   chosen=$(seq -s, 31 38) out=0,0,0,0 | FileCheck %s
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=TYPE
; CHECK: out: 2 13 23 33
target datalayout = "e-ve-i64:64-n8:16:32:64-G10"
target triple = "spirv1.6-unknown-vulkan1.3-compute"

%Rows = type <{ [2 x <{ i32, target("spirv.Padding", 12) }>] }>
%Gap = type <{ i32, target("spirv.Padding", 12), <4 x i32> }>
%Triple = type <{ <3 x i32>, target("spirv.Padding", 4), <4 x i32> }>

@rows = private constant [5 x i8] c"rows\00"
@copied = private constant [7 x i8] c"copied\00"
@widened = private constant [8 x i8] c"widened\00"
@chosen = private constant [7 x i8] c"chosen\00"
@out = private constant [4 x i8] c"out\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %out = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @out)
  %first = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %out, i32 0)
  %second = getelementptr i32, ptr addrspace(11) %first, i32 1
  %third = getelementptr i32, ptr addrspace(11) %first, i32 2

  %rows = call target("spirv.VulkanBuffer", %Rows, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @rows)
  %row = call ptr addrspace(12) @llvm.spv.resource.getbasepointer(target("spirv.VulkanBuffer", %Rows, 2, 0) %rows)
  %flat = load <2 x i32>, ptr addrspace(12) %row, align 4
  %between = extractelement <2 x i32> %flat, i32 1
  store i32 %between, ptr addrspace(11) %first

  %copied = call target("spirv.VulkanBuffer", %Gap, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @copied)
  %source = call ptr addrspace(12) @llvm.spv.resource.getbasepointer(target("spirv.VulkanBuffer", %Gap, 2, 0) %copied)
  %copy = alloca [8 x i32]
  call void @llvm.memcpy(ptr align 4 %copy, ptr addrspace(12) align 4 %source, i64 32, i1 false)
  %inside = getelementptr i32, ptr %copy, i32 2
  %word = load i32, ptr %inside
  store i32 %word, ptr addrspace(11) %second

; A lane that nothing uses needs no member.
; TYPE: %widened{{.*}} = OpTypeStruct %v3uint %v4uint{{$}}
  %widened = call target("spirv.VulkanBuffer", %Triple, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @widened)
  %triple = call ptr addrspace(12) @llvm.spv.resource.getbasepointer(target("spirv.VulkanBuffer", %Triple, 2, 0) %widened)
  %four = load <4 x i32>, ptr addrspace(12) %triple
  %three = shufflevector <4 x i32> %four, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %last = extractelement <3 x i32> %three, i32 2
  store i32 %last, ptr addrspace(11) %third

  %chosen = call target("spirv.VulkanBuffer", %Gap, 2, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @chosen)
  %start = call ptr addrspace(12) @llvm.spv.resource.getbasepointer(target("spirv.VulkanBuffer", %Gap, 2, 0) %chosen)
  %index = and i32 %between, 7
  %somewhere = getelementptr i32, ptr addrspace(12) %start, i32 %index
  %found = load i32, ptr addrspace(12) %somewhere
  %fourth = getelementptr i32, ptr addrspace(11) %first, i32 3
  store i32 %found, ptr addrspace(11) %fourth
  ret void
}
