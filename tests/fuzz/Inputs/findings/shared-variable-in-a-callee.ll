target triple = "spirv1.6-unknown-vulkan1.3"
@word = internal addrspace(3) global i32 poison
define internal void @work() {
  store i32 1, ptr addrspace(3) @word
  ret void
}
define void @main() "hlsl.shader"="pixel" {
  call void @work()
  ret void
}
