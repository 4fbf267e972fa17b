target triple = "spirv1.6-unknown-vulkan1.3-compute"
@x = addrspace(3) global float poison
declare float @tanf(float)
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %x = load float, ptr addrspace(3) @x
  %y = call float @x(float %x)

  ret void
}
