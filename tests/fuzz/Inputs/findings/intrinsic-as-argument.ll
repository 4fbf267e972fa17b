target triple = "spirv1.6-unknown-vulkan1.3"
declare i32 @llvm.spv.wave.readlane.i32(i32, i32)
define internal void @a(ptr %f) {
  call void %f()
  ret void
}
define void @main() "hlsl.shader"="vertex" {
  call void @a(ptr @llvm.spv.wave.readlane.i32)
  ret void
}
