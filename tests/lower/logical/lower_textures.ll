; A call that samples becomes SPIR-V's instructions.
; RUN: %compile %s --print-after=lower_textures 2>&1 | FileCheck %s
; CHECK: ; After lower_textures
; CHECK: [[BOTH:%.+]] = spirv SampledImage
; CHECK-NEXT: spirv ImageSampleImplicitLod <4 x float> ({{.*}} [[BOTH]], {{.*}}, float 2.0
target triple = "spirv1.6-unknown-vulkan1.3-pixel"

@name = private constant [2 x i8] c"t\00"

define void @main() "hlsl.shader"="pixel" {
  %image = call target("spirv.Image", float, 1, 2, 0, 0, 1, 0)
      @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %sampler = call target("spirv.Sampler")
      @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @name)
  %texel = call <4 x float> @llvm.spv.resource.samplebias(
      target("spirv.Image", float, 1, 2, 0, 0, 1, 0) %image, target("spirv.Sampler") %sampler,
      <2 x float> zeroinitializer, float 2.0, <2 x i32> zeroinitializer)
  ret void
}
