; Typed buffers of 32 and 64 bits, and atomics on their texels from many invocations.
; DEFINE: %{source} = sed \
; DEFINE:   -e 's/COUNTS/target("spirv.Image", i32, 5, 2, 0, 0, 2, 33)/g' \
; DEFINE:   -e 's/WINNERS/target("spirv.SignedImage", i32, 5, 2, 0, 0, 2, 24)/g' \
; DEFINE:   -e 's/SUMS/target("spirv.Image", float, 5, 2, 0, 0, 2, 3)/g' \
; DEFINE:   -e 's/MASKS/target("spirv.Image", i64, 5, 2, 0, 0, 2, 40)/g' \
; DEFINE:   -e 's/LEAST/target("spirv.SignedImage", i64, 5, 2, 0, 0, 2, 41)/g' \
; DEFINE:   -e 's/LONGS/target("spirv.SignedImage", i64, 5, 2, 0, 0, 2, 41)/g' \
; DEFINE:   -e 's/DOUBLES/target("spirv.Image", double, 5, 2, 0, 0, 2, 40)/g' %s
; RUN: %{source} | %compile - --spirv-ext=+all --reflect=%t.json
; RUN: %pipeline vkrun %t counts=0,0 winners=-1,0 sums=0.5 masks=1,0 least=0,0,0,0 longs=-7,-2 \
; RUN:   doubles=0,0x40000000,0,0 | FileCheck %s
; CHECK: counts: 1 8
; CHECK: winners: -3 -7
; CHECK: sums: 8.50
; CHECK: masks: 1 255
; CHECK: least: -14 -2 -7 -2
; The second is 4, whose upper word is 2.25 as a float.
; CHECK: doubles: 0 2.00 0 2.25
; RUN: FileCheck %s --check-prefix=FEATURES --implicit-check-not=shaderBuffer < %t.json
; FEATURES-DAG: shaderImageInt64Atomics
; FEATURES-DAG: shaderImageFloat32AtomicAdd

; lavapipe has no read-only images of 64 bits.
; RUN: %{source} | sed '/%%longs/s/2, 41)/1, 0)/g' | %dis - --spirv-ext=+all | grep 'OpImageFetch %%v4long'
; RUN: %{source} | not %spry - --spirv-ext=+all,-SPV_EXT_shader_image_int64 -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=EXTENSION
; EXTENSION: error: an image of 64-bit numbers needs SPV_EXT_shader_image_int64
; RUN: %{source} | sed 's/2, 41)/2, 24)/g' | not %spry - --spirv-ext=+all -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FORMAT
; FORMAT: error: Vulkan has no image like
target triple = "spirv1.6-unknown-vulkan1.3-compute"

@counts = private constant [7 x i8] c"counts\00"
@winners = private constant [8 x i8] c"winners\00"
@sums = private constant [5 x i8] c"sums\00"
@masks = private constant [6 x i8] c"masks\00"
@least = private constant [6 x i8] c"least\00"
@longs = private constant [6 x i8] c"longs\00"
@doubles = private constant [8 x i8] c"doubles\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %wide = zext i32 %id to i64
  %counts = call COUNTS @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @counts)
  %all = call ptr addrspace(11) @llvm.spv.resource.getpointer(COUNTS %counts, i32 1)
  atomicrmw add ptr addrspace(11) %all, i32 1 monotonic

  %winners = call WINNERS @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @winners)
  %prize = call ptr addrspace(11) @llvm.spv.resource.getpointer(WINNERS %winners, i32 0)
  %swap = cmpxchg ptr addrspace(11) %prize, i32 -1, i32 -3 monotonic monotonic
  %won = extractvalue { i32, i1 } %swap, 1
  %one = zext i1 %won to i32
  %wins = call ptr addrspace(11) @llvm.spv.resource.getpointer(COUNTS %counts, i32 0)
  atomicrmw add ptr addrspace(11) %wins, i32 %one monotonic
  %taken = load atomic i32, ptr addrspace(11) %prize monotonic, align 4
  %lower = sub i32 %taken, 4
  %second = call ptr addrspace(11) @llvm.spv.resource.getpointer(WINNERS %winners, i32 1)
  store atomic i32 %lower, ptr addrspace(11) %second monotonic, align 4

  %sums = call SUMS @llvm.spv.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr @sums)
  %sum = call ptr addrspace(11) @llvm.spv.resource.getpointer(SUMS %sums, i32 0)
  atomicrmw fadd ptr addrspace(11) %sum, float 1.0 monotonic

  %masks = call MASKS @llvm.spv.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr @masks)
  %mask = call ptr addrspace(11) @llvm.spv.resource.getpointer(MASKS %masks, i32 0)
  %bit = shl i64 4294967296, %wide
  atomicrmw or ptr addrspace(11) %mask, i64 %bit monotonic

  %longs = call LONGS @llvm.spv.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr @longs)
  %source = call ptr addrspace(11) @llvm.spv.resource.getpointer(LONGS %longs, i32 0)
  %long = load i64, ptr addrspace(11) %source
  %less = sub i64 %long, %wide
  %least = call LEAST @llvm.spv.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr @least)
  %minimum = call ptr addrspace(11) @llvm.spv.resource.getpointer(LEAST %least, i32 0)
  atomicrmw min ptr addrspace(11) %minimum, i64 %less monotonic
  %copy = call ptr addrspace(11) @llvm.spv.resource.getpointer(LEAST %least, i32 1)
  store i64 %long, ptr addrspace(11) %copy

  %doubles = call DOUBLES @llvm.spv.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr @doubles)
  %side = call ptr addrspace(11) @llvm.spv.resource.getpointer(DOUBLES %doubles, i32 0)
  %two = load double, ptr addrspace(11) %side
  %four = fmul double %two, %two
  %area = call ptr addrspace(11) @llvm.spv.resource.getpointer(DOUBLES %doubles, i32 1)
  store double %four, ptr addrspace(11) %area
  ret void
}
