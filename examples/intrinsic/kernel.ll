; Calls the intrinsics of mine.td:
;   spry --intrinsics mine.td kernel.ll -o kernel.spv
; With in = 1, 2, 3..., this kernel computes the ones in 7, the cube root of 27, and 3 * 14.
; EXPECT: 3 3 42

target triple = "spirv64-unknown-unknown"

declare i32 @llvm.my.ones.i32(i32)
declare float @llvm.my.cube.root.f32(float)
declare i32 @llvm.my.triple.i32(i32)

define internal spir_func i32 @triple(i32 %x) {
  %result = mul i32 %x, 3
  ret i32 %result
}

define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %at6 = getelementptr i32, ptr addrspace(1) %in, i32 6
  %seven = load i32, ptr addrspace(1) %at6
  %ones = call i32 @llvm.my.ones.i32(i32 %seven)
  store i32 %ones, ptr addrspace(1) %out

  %at26 = getelementptr i32, ptr addrspace(1) %in, i32 26
  %cube = load i32, ptr addrspace(1) %at26
  %float = uitofp i32 %cube to float
  %root = call float @llvm.my.cube.root.f32(float %float)
  %whole = call i32 @llvm.lround.i32.f32(float %root)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %whole, ptr addrspace(1) %out1

  %fourteen = add i32 %seven, %seven
  %tripled = call i32 @llvm.my.triple.i32(i32 %fourteen)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %tripled, ptr addrspace(1) %out2
  ret void
}

declare i32 @llvm.lround.i32.f32(float)
