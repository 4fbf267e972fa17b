; What each of the last passes makes of a shader.
; DEFINE: %{after} = %spry %s --verify-each -o %t.spv --print-after
; RUN: %{after}=end_blocks_at_discards 2>&1 | FileCheck %s --check-prefix=KILL
; RUN: %{after}=lower_textures 2>&1 | FileCheck %s --check-prefix=TEXTURE
; RUN: %{after}=fit_operations 2>&1 | FileCheck %s --check-prefix=FIT
; RUN: %{after}=separate_edges 2>&1 | FileCheck %s --check-prefix=EDGES
; RUN: %{after}=structure_flow 2>&1 | FileCheck %s --check-prefix=FLOW
; RUN: spirv-val --target-env vulkan1.2 %t.spv
target triple = "spirv1.5-unknown-vulkan1.2-pixel"

@name = private constant [2 x i8] c"t\00"

; TEXTURE: [[BOTH:%.*]] = spirv SampledImage
; TEXTURE-NEXT: spirv ImageSampleImplicitLod <4 x float> ({{.*}} [[BOTH]], <2 x float> {{.*}}, float 2.0
; FIT: [[X:%.*]] = spirv IsNan i1
; FIT-NEXT: [[Y:%.*]] = spirv IsNan i1
; FIT-NEXT: or i1 [[X]], [[Y]]
; EDGES: br i1 {{%.*}}, label %[[LOOP:bb.*]], label %[[DETOUR:bb[0-9]+]]
; EDGES: [[DETOUR]]:
; EDGES-NEXT: br label %[[LOOP]]
; FLOW: br i1 {{.*}}, merge label %[[HEADER:bb[0-9]+]]
; FLOW: br label %{{.*}}, merge label %[[EXIT:bb[0-9]+]], continue label %[[LATCH:bb[0-9]+]]
; FLOW: [[LATCH]]:
; FLOW: br label %[[HEADER]]
; FLOW: [[EXIT]]:
; KILL: spirv Kill
; KILL-NEXT: unreachable
define void @main() "hlsl.shader"="pixel" {
entry:
  %image = call target("spirv.Image", float, 1, 2, 0, 0, 1, 0) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %sampler = call target("spirv.Sampler") @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @name)
  %texel = call <4 x float> @llvm.spv.resource.samplebias(target("spirv.Image", float, 1, 2, 0, 0, 1, 0) %image, target("spirv.Sampler") %sampler, <2 x float> zeroinitializer, float 2.0, <2 x i32> zeroinitializer)
  %x = extractelement <4 x float> %texel, i32 0
  %y = extractelement <4 x float> %texel, i32 1
  %odd = fcmp uno float %x, %y
  br i1 %odd, label %loop, label %loop
loop:
  %sum = phi float [ 0.0, %entry ], [ 0.0, %entry ], [ %next, %loop ]
  %next = fadd float %sum, %x
  %more = fcmp olt float %next, %y
  br i1 %more, label %loop, label %exit
exit:
  call void @llvm.spv.discard()
  ret void
}
