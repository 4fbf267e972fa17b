; Forms that are valid in other spellings too, of which Intel's GPU compiler takes only these.
; RUN: %run %s
; RUN: gpu-build %t.spv
target triple = "spirv64-unknown-unknown"

; KERNEL: cases
; EXPECT: 2
define spir_kernel void @cases(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %key = load i32, ptr addrspace(1) %in
  %x = add i32 %key, 1
  switch i32 %key, label %done [i32 5, label %other
                                i32 9, label %done
                                i32 1, label %done
                                i32 20, label %done]
other:
  %y = mul i32 %x, %key
  br label %done
done:
  %r = phi i32 [%x, %entry], [%x, %entry], [%x, %entry], [%x, %entry], [%y, %other]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define internal spir_func i128 @twice(i128 %x) noinline {
  %r = add i128 %x, %x
  ret i128 %r
}

define spir_func [2 x i32] @swapped([2 x i32] %pair) noinline {
  %a = extractvalue [2 x i32] %pair, 0
  %b = extractvalue [2 x i32] %pair, 1
  %half = insertvalue [2 x i32] poison, i32 %b, 0
  %r = insertvalue [2 x i32] %half, i32 %a, 1
  ret [2 x i32] %r
}

; KERNEL: arrays
; EXPECT: 2 4 6 8 2 1
define spir_kernel void @arrays(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i128, ptr addrspace(1) %in, align 4
  %r = call spir_func i128 @twice(i128 %x)
  store i128 %r, ptr addrspace(1) %out, align 4
  %pair = load [2 x i32], ptr addrspace(1) %in
  %s = call spir_func [2 x i32] @swapped([2 x i32] %pair)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 4
  store [2 x i32] %s, ptr addrspace(1) %at
  ret void
}

; KERNEL: bools
; EXPECT: 1 0 0 1  0 1 1 0  1 0 0 1  1
define spir_kernel void @bools(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x i32>, ptr addrspace(1) %in
  %low = icmp ult <4 x i32> %x, splat (i32 3)
  %xor = xor <4 x i1> %low, <i1 false, i1 true, i1 false, i1 true>
  %eq = icmp eq <4 x i1> %low, <i1 false, i1 true, i1 false, i1 true>
  %ne = icmp ne <4 x i1> %low, <i1 false, i1 true, i1 false, i1 true>
  %a = zext <4 x i1> %xor to <4 x i32>
  %b = zext <4 x i1> %eq to <4 x i32>
  %c = zext <4 x i1> %ne to <4 x i32>
  %second = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 1
  %third = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 2
  %fourth = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 3
  store <4 x i32> %a, ptr addrspace(1) %out
  store <4 x i32> %b, ptr addrspace(1) %second
  store <4 x i32> %c, ptr addrspace(1) %third
  %known = xor <2 x i1> <i1 false, i1 true>, zeroinitializer
  %lane = extractelement <2 x i1> %known, i32 1
  %d = zext i1 %lane to i32
  store i32 %d, ptr addrspace(1) %fourth
  ret void
}
