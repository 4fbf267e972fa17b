; An image or sampler that a select or phi chooses reaches no OpSelect or OpPhi.
; RUN: sed 's/IMAGE/target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)/g' %s > %t.ll
; RUN: %dis %t.ll | FileCheck %s
; RUN: %run %t.ll
; RUN: sed 's/;PASS//' %t.ll | not %spry - -o %t.spv 2>&1 | FileCheck %s --check-prefix=PASSED
; CHECK-DAG: [[PICTURE:%[^ ]+]] = OpTypeImage
; CHECK-DAG: [[SAMPLER:%[^ ]+]] = OpTypeSampler
; CHECK-NOT: = Op{{Phi|Select}} [[PICTURE]]{{ }}
; CHECK-NOT: = Op{{Phi|Select}} [[SAMPLER]]{{ }}
; PASSED: error: SPIR-V cannot choose this image or sampler at run time
target triple = "spirv64-unknown-unknown"

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(IMAGE)
declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(IMAGE, target("spirv.Sampler"), <2 x i32>)

define internal spir_func void @take(IMAGE %image) {
  ret void
}

; KERNEL: swap u32[4] f32[2x1] f32[3x1] f32[5x1] i32=0
; EXPECT: 2 5 2 0
; KERNEL: swap u32[4] f32[2x1] f32[3x1] f32[5x1] i32=1
; EXPECT: 3 5 3 0
define spir_kernel void @swap(ptr addrspace(1) %out, IMAGE %a, IMAGE %b, IMAGE %c, i32 %n) {
entry:
  %is_first = icmp eq i32 %n, 0
  %start = select i1 %is_first, IMAGE %a, IMAGE %b
  ;PASS call spir_func void @take(IMAGE %start)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %front = phi IMAGE [ %start, %entry ], [ %back, %loop ]
  %back = phi IMAGE [ %c, %entry ], [ %front, %loop ]
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(IMAGE %front)
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %width, ptr addrspace(1) %place
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Beyond the image, one sampler gives its edge and the other the border.
; KERNEL: sample f32[4] f32[1x1]=iota f32[2x1]=iota i32=0
; EXPECT: 1 2 3 4
; KERNEL: sample f32[4]=iota f32[1x1]=iota f32[2x1]=iota i32=1
; EXPECT: 0 0 0 0
define spir_kernel void @sample(ptr addrspace(1) %out, IMAGE %a, IMAGE %b, i32 %n) {
entry:
  %is_first = icmp eq i32 %n, 0
  br i1 %is_first, label %edge, label %border
edge:
  %to_edge = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  br label %read
border:
  %to_border = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 20)
  br label %read
read:
  %sampler = phi target("spirv.Sampler") [ %to_edge, %edge ], [ %to_border, %border ]
  %image = phi IMAGE [ %a, %edge ], [ %b, %border ]
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(IMAGE %image, target("spirv.Sampler") %sampler, <2 x i32> <i32 7, i32 0>)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}
