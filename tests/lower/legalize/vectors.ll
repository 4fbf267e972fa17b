; Vectors of any length and element, and bitcasts between any types of one size.
; The expected values are those of lli.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"

define internal spir_func <5 x i24> @rotate(<5 x i24> %v, <1 x i32> %by) noinline {
  %rotated = shufflevector <5 x i24> %v, <5 x i24> poison, <5 x i32> <i32 4, i32 0, i32 1, i32 2, i32 3>
  %lane = extractelement <1 x i32> %by, i32 0
  %marked = insertelement <5 x i24> %rotated, i24 -1, i32 %lane
  ret <5 x i24> %marked
}

; KERNEL: lanes
; EXPECT: 0x100000a 0x40000 2304 12 1 5 0 3
; EXPECT: 1 140 82 93 8 10 0
define spir_kernel void @lanes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %by = load <1 x i32>, ptr addrspace(1) %in, align 4
  %five = load <5 x i32>, ptr addrspace(1) %in, align 4
  %start = trunc <5 x i32> %five to <5 x i24>
  br label %loop
loop:
  %v = phi <5 x i24> [ %start, %entry ], [ %next, %loop ]
  %count = phi i2 [ 0, %entry ], [ %counted, %loop ]
  %rotated = call spir_func <5 x i24> @rotate(<5 x i24> %v, <1 x i32> %by)
  %next = add <5 x i24> %rotated, %start
  %counted = add i2 %count, 1
  %again = icmp sgt i2 %counted, 0
  br i1 %again, label %loop, label %done
done:
  store <5 x i24> %next, ptr addrspace(1) %out, align 4
  %index = bitcast <1 x i32> %by to i32
  %picked = extractelement <5 x i24> %next, i32 %index
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i24 %picked, ptr addrspace(1) %out.4, align 4
  %four = shufflevector <5 x i32> %five, <5 x i32> zeroinitializer, <4 x i32> <i32 4, i32 7, i32 2, i32 0>
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store <4 x i32> %four, ptr addrspace(1) %out.5, align 4
  %first = insertelement <5 x i32> %five, i32 70, i32 0
  %second = insertelement <5 x i32> %first, i32 80, i32 1
  %other = insertelement <5 x i32> %first, i32 90, i32 2
  %sum = add <5 x i32> %second, %other
  %out.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store <5 x i32> %sum, ptr addrspace(1) %out.9, align 4
  ret void
}

; KERNEL: bitcasts
; EXPECT: 0x77777777 0xfffff000 0xfffffff1 0xffffff02 0x1fffff00 0xf02f0fff 0xfffff 0
define spir_kernel void @bitcasts(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %long = load <32 x i32>, ptr addrspace(1) %in, align 4
  %low = and <32 x i32> %long, splat (i32 3)
  %is_set = icmp ne <32 x i32> %low, zeroinitializer
  %mask = bitcast <32 x i1> %is_set to float
  store float %mask, ptr addrspace(1) %out, align 4
  %three = load <3 x i32>, ptr addrspace(1) %in, align 4
  %twelves = bitcast <3 x i32> %three to <8 x i12>
  %less = sub <8 x i12> %twelves, splat (i12 1)
  %wide = bitcast <8 x i12> %less to i96
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i96 %wide, ptr addrspace(1) %out.1, align 4
  %halves = bitcast i96 %wide to <2 x i48>
  %shifted = lshr <2 x i48> %halves, <i48 4, i48 12>
  %floats = bitcast <2 x i48> %shifted to <3 x float>
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <3 x float> %floats, ptr addrspace(1) %out.4, align 4
  ret void
}

; KERNEL: pointers
; EXPECT: 4 5 0
define spir_kernel void @pointers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %indices = load <2 x i32>, ptr addrspace(1) %in, align 4
  %pointers = getelementptr { i32, i32 }, ptr addrspace(1) %in, <2 x i32> %indices, i32 1
  %slot = alloca <2 x ptr addrspace(1)>
  store <2 x ptr addrspace(1)> %pointers, ptr %slot
  %loaded = load <2 x ptr addrspace(1)>, ptr %slot
  %addresses = ptrtoint <2 x ptr addrspace(1)> %loaded to <2 x i64>
  %moved = add <2 x i64> %addresses, <i64 16, i64 -4>
  %others = inttoptr <2 x i64> %moved to <2 x ptr addrspace(1)>
  %is_below = icmp ult <2 x ptr addrspace(1)> %pointers, %others
  %lower = select <2 x i1> %is_below, <2 x ptr addrspace(1)> %pointers, <2 x ptr addrspace(1)> %others
  %first = extractelement <2 x ptr addrspace(1)> %lower, i32 0
  %second = extractelement <2 x ptr addrspace(1)> %lower, i32 1
  %x = load i32, ptr addrspace(1) %first
  %y = load i32, ptr addrspace(1) %second
  store i32 %x, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %y, ptr addrspace(1) %out.1, align 4
  ret void
}
