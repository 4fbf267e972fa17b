; Rearrangements, masks, predication and matrices.
; RUN: cat %s %S/Inputs/put.ll | %run -
target triple = "spirv64-unknown-unknown"

; KERNEL: lanes i32[256] u32[64]=iota
define spir_kernel void @lanes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %one = load i32, ptr addrspace(1) %in
  %r1 = call <4 x i32> @llvm.vector.reverse(<4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 4 3 2 1
  %r2 = call <4 x i32> @llvm.vector.splice.left(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 1)
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: 2 3 4 5
  %r3 = call <4 x i32> @llvm.vector.splice.right(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 1)
  call void @put.v4i32(<4 x i32> %r3)
  ; EXPECT: 4 5 6 7
  %r4 = call <4 x i32> @llvm.vector.insert(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <2 x i32> <i32 8, i32 9>, i64 2)
  call void @put.v4i32(<4 x i32> %r4)
  ; EXPECT: 1 2 8 9
  %long = call <12 x i32> @llvm.vector.interleave3(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x i32> <i32 9, i32 10, i32 11, i32 12>)
  %r5 = call <4 x i32> @llvm.vector.extract(<12 x i32> %long, i64 4)
  call void @put.v4i32(<4 x i32> %r5)
  ; EXPECT: 6 10 3 7
  %parts = call {<4 x i32>, <4 x i32>, <4 x i32>} @llvm.vector.deinterleave3(<12 x i32> %long)
  %r6 = extractvalue {<4 x i32>, <4 x i32>, <4 x i32>} %parts, 1
  call void @put.v4i32(<4 x i32> %r6)
  ; EXPECT: 5 6 7 8
  %partial = call <4 x i32> @llvm.vector.partial.reduce.add(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <12 x i32> %long)
  %r7 = call i32 @llvm.vector.reduce.add(<4 x i32> %partial)
  call void @put(i32 %r7)
  ; EXPECT: 88
  %r8 = call <4 x i32> @llvm.stepvector()
  call void @put.v4i32(<4 x i32> %r8)
  ; EXPECT: 0 1 2 3
  %r9 = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>)
  call void @put.v4i32(<4 x i32> %r9)
  ; EXPECT: 2 4 7 8
  %r10 = call i32 @llvm.experimental.vector.extract.last.active(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, i32 9)
  call void @put(i32 %r10)
  ; EXPECT: 3
  %r11 = call i32 @llvm.experimental.cttz.elts(<4 x i1> <i1 0, i1 0, i1 1, i1 0>, i1 false)
  call void @put(i32 %r11)
  ; EXPECT: 2
  %r12 = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <2 x i32> <i32 4, i32 2>, <4 x i1> <i1 1, i1 1, i1 1, i1 0>)
  call void @put.v4i1(<4 x i1> %r12)
  ; EXPECT: 0 1 0 0
  %r13 = call <4 x i1> @llvm.get.active.lane.mask(i32 -3, i32 -1)
  call void @put.v4i1(<4 x i1> %r13)
  ; EXPECT: 1 1 0 0
  %r14 = call i32 @llvm.experimental.get.vector.length(i64 4294967297, i32 4, i1 false)
  call void @put(i32 %r14)
  ; EXPECT: 4
  %low = alloca [8 x i32]
  %high = getelementptr i32, ptr %low, i32 2
  %r15 = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %low, ptr %high, i64 4)
  call void @put.v4i1(<4 x i1> %r15)
  ; EXPECT: 1 1 0 0
  %r16 = call <4 x i1> @llvm.loop.dependence.war.mask(ptr %high, ptr %low, i64 4)
  call void @put.v4i1(<4 x i1> %r16)
  ; EXPECT: 1 1 1 1
  %r17 = call <4 x i1> @llvm.loop.dependence.raw.mask(ptr %high, ptr %low, i64 4)
  call void @put.v4i1(<4 x i1> %r17)
  ; EXPECT: 1 1 0 0
  ret void
}

; KERNEL: predicated i32[256] u32[64]=iota
define spir_kernel void @predicated(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %two.at = getelementptr i32, ptr addrspace(1) %in, i32 1
  %two = load i32, ptr addrspace(1) %two.at
  %r1 = call <4 x i32> @llvm.vp.add(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 4)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 6 8 10 12
  %r2 = call <4 x i32> @llvm.vp.sdiv(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x i32> <i32 -1, i32 0, i32 2, i32 0>, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 3)
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: -5 _ 3 _
  %r3 = call <4 x i32> @llvm.masked.urem(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x i32> <i32 3, i32 0, i32 4, i32 0>, <4 x i1> <i1 1, i1 0, i1 1, i1 0>)
  call void @put.v4i32(<4 x i32> %r3)
  ; EXPECT: 2 _ 3 _
  %r4 = call <4 x i32> @llvm.vp.abs(<4 x i32> <i32 -1, i32 2, i32 -3, i32 4>, i1 false, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 4)
  call void @put.v4i32(<4 x i32> %r4)
  ; EXPECT: 1 2 3 4
  %r5 = call <4 x i32> @llvm.vp.fptosi(<4 x float> <float 1.5, float -2.5, float 3.0, float 4.0>, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 4)
  call void @put.v4i32(<4 x i32> %r5)
  ; EXPECT: 1 -2 3 4
  %r6 = call <4 x i1> @llvm.vp.icmp(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 2, i32 2, i32 2, i32 -2>, metadata !"sle", <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 4)
  call void @put.v4i1(<4 x i1> %r6)
  ; EXPECT: 1 1 0 0
  %r7 = call <4 x i32> @llvm.vp.merge(<4 x i1> <i1 0, i1 1, i1 1, i1 1>, <4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 %two)
  call void @put.v4i32(<4 x i32> %r7)
  ; EXPECT: 5 2 7 8
  %r8 = call i32 @llvm.vp.reduce.mul(i32 10, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 3)
  call void @put(i32 %r8)
  ; EXPECT: 350
  %r9 = call i32 @llvm.vp.cttz.elts(<4 x i1> <i1 1, i1 0, i1 0, i1 1>, i1 false, <4 x i1> <i1 0, i1 1, i1 1, i1 1>, i32 %two)
  call void @put(i32 %r9)
  ; EXPECT: 2
  %r10 = call <4 x i32> @llvm.experimental.vp.reverse(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 3)
  call void @put.v4i32(<4 x i32> %r10)
  ; EXPECT: 3 2 1 _
  %r11 = call <4 x i32> @llvm.experimental.vp.splice(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> <i32 5, i32 6, i32 7, i32 8>, i32 -1, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 %two, i32 4)
  call void @put.v4i32(<4 x i32> %r11)
  ; EXPECT: 2 5 6 7
  %r12 = call <4 x i32> @llvm.vp.load(ptr addrspace(1) %in, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 %two)
  call void @put.v4i32(<4 x i32> %r12)
  ; EXPECT: 1 2 _ _
  %fifth = getelementptr i32, ptr addrspace(1) %in, i32 9
  %r13 = call <4 x i32> @llvm.experimental.vp.strided.load(ptr addrspace(1) %fifth, i64 -12, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 4)
  call void @put.v4i32(<4 x i32> %r13)
  ; EXPECT: 10 7 4 1
  %first = call {<4 x i32>, i32} @llvm.vp.load.ff(ptr addrspace(1) %in, <4 x i1> <i1 1, i1 1, i1 1, i1 1>, i32 4)
  %r14 = extractvalue {<4 x i32>, i32} %first, 1
  call void @put(i32 %r14)
  ; EXPECT: 1
  call void @llvm.vp.store(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, ptr addrspace(1) %in, <4 x i1> <i1 0, i1 1, i1 1, i1 1>, i32 3)
  %r15 = load <4 x i32>, ptr addrspace(1) %in
  call void @put.v4i32(<4 x i32> %r15)
  ; EXPECT: 1 6 7 4
  ret void
}

; KERNEL: masked i32[256] u32[64]=iota
define spir_kernel void @masked(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %loaded = load <4 x i32>, ptr addrspace(1) %in
  %even = and <4 x i32> %loaded, splat (i32 1)
  %mask = icmp eq <4 x i32> %even, zeroinitializer
  %nowhere = getelementptr i32, ptr addrspace(1) %in, <4 x i64> <i64 1099511627776, i64 9, i64 -1099511627776, i64 9>
  %r1 = call <4 x i32> @llvm.masked.gather(<4 x ptr addrspace(1)> align 4 %nowhere, <4 x i1> %mask, <4 x i32> <i32 5, i32 6, i32 7, i32 8>)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 5 10 7 10
  %r2 = call <4 x i32> @llvm.masked.load(ptr addrspace(1) align 16 %in, <4 x i1> %mask, <4 x i32> <i32 5, i32 6, i32 7, i32 8>)
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: 5 2 7 4
  call void @llvm.masked.scatter(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, <4 x ptr addrspace(1)> align 4 %nowhere, <4 x i1> %mask)
  call void @llvm.experimental.vector.histogram.add(<4 x ptr addrspace(1)> %nowhere, i32 100, <4 x i1> %mask)
  %tenth = getelementptr i32, ptr addrspace(1) %in, i32 9
  %r3 = load i32, ptr addrspace(1) %tenth
  call void @put(i32 %r3)
  ; EXPECT: 208
  %slot = alloca <4 x i32>
  store <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %slot
  call void @llvm.masked.compressstore(<4 x i32> <i32 5, i32 6, i32 7, i32 8>, ptr %slot, <4 x i1> %mask)
  %r4 = call <4 x i32> @llvm.masked.expandload(ptr %slot, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, <4 x i32> zeroinitializer)
  call void @put.v4i32(<4 x i32> %r4)
  ; EXPECT: 6 0 8 3
  store i64 u0x444333222111, ptr %slot
  call void @llvm.masked.store(<4 x i12> splat (i12 -1), ptr %slot, <4 x i1> %mask)
  %r5 = load i64, ptr %slot
  call void @put.i64(i64 %r5)
  ; EXPECT: 0x33fff111 0xfff3
  %narrow = call <4 x i12> @llvm.masked.load(ptr %slot, <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i12> zeroinitializer)
  %r6 = zext <4 x i12> %narrow to <4 x i32>
  call void @put.v4i32(<4 x i32> %r6)
  ; EXPECT: 0 0xfff 0x333 0
  ret void
}

; KERNEL: matrices i32[256] u32[64]=iota
define spir_kernel void @matrices(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @start(ptr addrspace(1) %out)
  %turned = call <6 x i32> @llvm.matrix.transpose(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>, i32 2, i32 3)
  %r1 = call <4 x i32> @llvm.vector.extract(<6 x i32> %turned, i64 0)
  call void @put.v4i32(<4 x i32> %r1)
  ; EXPECT: 1 3 5 2
  %r2 = call <4 x i32> @llvm.matrix.multiply(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>, <6 x i32> %turned, i32 2, i32 3, i32 2)
  call void @put.v4i32(<4 x i32> %r2)
  ; EXPECT: 35 44 44 56
  %slot = alloca [8 x i32]
  store <8 x i32> zeroinitializer, ptr %slot, align 4
  call void @llvm.matrix.column.major.store(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %slot, i64 3, i1 false, i32 2, i32 2)
  %r3 = call <4 x i32> @llvm.matrix.column.major.load(ptr %slot, i64 2, i1 false, i32 2, i32 2)
  call void @put.v4i32(<4 x i32> %r3)
  ; EXPECT: 1 2 0 3
  ret void
}
