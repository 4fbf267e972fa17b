; RUN: %run %s
; RUN: spirv-dis %t.spv | not grep ' Import'
; EXPECT: 1 2 3 8 2 9 2 1
declare i32 @__spirv_CompositeExtract(<2 x i32>, i32)
declare <2 x i32> @__spirv_CompositeInsert(i32, <2 x i32>, i32)
declare <3 x i32> @__spirv_VectorShuffle(<2 x i32>, <2 x i32>, i32, i32, i32)
declare <2 x i32> @__spirv_Undef()
declare void @__spirv_Nop()
declare void @__spirv_CopyMemorySized(ptr addrspace(1), ptr addrspace(1), i32)
declare i32 @_Z14__spirv_SizeOfPU3AS1l(ptr addrspace(1))

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @__spirv_Nop()
  call void @__spirv_CopyMemorySized(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 12)
  %size = call i32 @_Z14__spirv_SizeOfPU3AS1l(ptr addrspace(1) %in)
  %pair = load <2 x i32>, ptr addrspace(1) %in
  %second = call i32 @__spirv_CompositeExtract(<2 x i32> %pair, i32 1)
  %nothing = call <2 x i32> @__spirv_Undef()
  %nine = call <2 x i32> @__spirv_CompositeInsert(i32 9, <2 x i32> %nothing, i32 1)
  %mixed = call <3 x i32> @__spirv_VectorShuffle(<2 x i32> %pair, <2 x i32> %nine, i32 3, i32 1, i32 0)
  %at3 = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 %size, ptr addrspace(1) %at3
  %at4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %second, ptr addrspace(1) %at4
  %at5 = getelementptr i32, ptr addrspace(1) %out, i32 5
  store <3 x i32> %mixed, ptr addrspace(1) %at5, align 4
  ret void
}
