; Wave operations on types that Vulkan lacks, for four invocations that hold 2, 3, -1 and 5.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s \
; RUN:   | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=$(printf '2,3,-1,5,%%.0s' {1..7})7 | FileCheck %s
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@name = private constant [5 x i8] c"data\00"

define internal ptr addrspace(11) @cell(i32 %row) {
  %buffer = call BUFFER @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %lane = call i32 @llvm.spv.flattened.thread.id.in.group()
  %start = mul i32 %row, 4
  %index = add i32 %start, %lane
  %cell = call ptr addrspace(11) @llvm.spv.resource.getpointer(BUFFER %buffer, i32 %index)
  ret ptr addrspace(11) %cell
}

define internal void @put(i32 %row, i32 %value) {
  %cell = call ptr addrspace(11) @cell(i32 %row)
  store i32 %value, ptr addrspace(11) %cell
  ret void
}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %cell = call ptr addrspace(11) @cell(i32 0)
  %key = load i32, ptr addrspace(11) %cell
  %narrow = trunc i32 %key to i24

; CHECK: data: 5 5 5 5 9 9 9 9 255 255 255 255
  %most = call i24 @llvm.spv.wave.reduce.max(i24 %narrow)
  %most_word = sext i24 %most to i32
  call void @put(i32 0, i32 %most_word)
  %sum = call i24 @llvm.spv.wave.reduce.sum(i24 %narrow)
  %sum_word = zext i24 %sum to i32
  call void @put(i32 1, i32 %sum_word)
  %most_unsigned = call i24 @llvm.spv.wave.reduce.umax(i24 %narrow)
  %unsigned_word = zext i24 %most_unsigned to i32
  %top = lshr i32 %unsigned_word, 16
  call void @put(i32 2, i32 %top)

; CHECK-SAME: {{^}} 0 2 5 4
  %real = sitofp i32 %key to bfloat
  %sums = call bfloat @llvm.spv.wave.prefix.sum(bfloat %real)
  %sums_word = fptosi bfloat %sums to i32
  call void @put(i32 3, i32 %sums_word)

; CHECK-SAME: {{^}} -30 -30 -30 -30 15 15 15 15
  %long = insertelement <5 x i32> splat (i32 1), i32 %key, i32 4
  %products = call <5 x i32> @llvm.spv.wave.product(<5 x i32> %long)
  %product = extractelement <5 x i32> %products, i32 4
  call void @put(i32 4, i32 %product)
  %equal = call <5 x i1> @llvm.spv.wave.all.equal(<5 x i32> %long)
  %equal_bits = bitcast <5 x i1> %equal to i5
  %equal_word = zext i5 %equal_bits to i32
  call void @put(i32 5, i32 %equal_word)

; CHECK-SAME: {{^}} 1 1 -1 1 7{{$}}
  %sign = call i32 @llvm.spv.sign(i24 %narrow)
  call void @put(i32 6, i32 %sign)
  ret void
}
