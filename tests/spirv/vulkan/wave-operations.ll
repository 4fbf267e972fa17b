; Scans, reductions, quads and places, for four invocations that hold 2, 3, -1 and 5.
; REQUIRES: vulkan
; RUN: sed 's/BUFFER/target("spirv.VulkanBuffer", [0 x i32], 12, 1)/g' %s \
; RUN:   | %compile - --reflect=%t.json
; RUN: %pipeline vkrun %t data=$(printf '2,3,-1,5,%%.0s' {1..15})7 | FileCheck %s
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
  %real = sitofp i32 %key to float
  %is_large = icmp sgt i32 %key, 2
  call void @llvm.spv.all.memory.barrier.with.group.sync()

; CHECK: data: 0 2 5 4 1.00 2.00 6.00 -6.00 0 0 1 1
  %sums = call i32 @llvm.spv.wave.prefix.sum(i32 %key)
  call void @put(i32 0, i32 %sums)
  %products = call float @llvm.spv.wave.prefix.product(float %real)
  %product_bits = bitcast float %products to i32
  call void @put(i32 1, i32 %product_bits)
  %counts = call i32 @llvm.spv.subgroup.prefix.bit.count(i1 %is_large)
  call void @put(i32 2, i32 %counts)

; CHECK-SAME: {{^}} -30 -30 -30 -30 2 2 2 2 -1.00 -1.00 -1.00 -1.00 -5 -5 -5 -5 10 10 10 10
  %product = call i32 @llvm.spv.wave.product(i32 %key)
  call void @put(i32 3, i32 %product)
  %least_unsigned = call i32 @llvm.spv.wave.reduce.umin(i32 %key)
  call void @put(i32 4, i32 %least_unsigned)
  %least = call float @llvm.spv.wave.reduce.min(float %real)
  %least_bits = bitcast float %least to i32
  call void @put(i32 5, i32 %least_bits)
  %parity = call i32 @llvm.spv.wave.reduce.xor(i32 %key)
  call void @put(i32 6, i32 %parity)
  %ballot = call <4 x i32> @llvm.spv.subgroup.ballot(i1 %is_large)
  %votes = extractelement <4 x i32> %ballot, i32 0
  call void @put(i32 7, i32 %votes)

; CHECK-SAME: {{^}} 2 2 2 2
  %pair = insertelement <2 x i32> splat (i32 7), i32 %key, i32 0
  %equal = call <2 x i1> @llvm.spv.wave.all.equal(<2 x i32> %pair)
  %equal_bits = bitcast <2 x i1> %equal to i2
  %equal_word = zext i2 %equal_bits to i32
  call void @put(i32 8, i32 %equal_word)

; CHECK-SAME: {{^}} 3 2 5 -1 -1 5 2 3 5 -1 3 2 5 5 5 5
  %beside = call i32 @llvm.spv.quad.read.across.x(i32 %key)
  call void @put(i32 9, i32 %beside)
  %below = call i32 @llvm.spv.quad.read.across.y(i32 %key)
  call void @put(i32 10, i32 %below)
  %opposite = call i32 @llvm.spv.quad.read.across.diagonal(i32 %key)
  call void @put(i32 11, i32 %opposite)
  %last = call i32 @llvm.spv.wave.readlane(i32 %key, i32 3)
  call void @put(i32 12, i32 %last)

; CHECK-SAME: {{^}} 4 1 4 1 0 1 2 3 7{{$}}
  %lane = call i32 @llvm.spv.thread.id.in.group.i32(i32 0)
  %odd = and i32 %lane, 1
  %size = call i32 @llvm.spv.global.size.i32(i32 %odd)
  call void @put(i32 13, i32 %size)
  call void @put(i32 14, i32 %lane)
  ret void
}
