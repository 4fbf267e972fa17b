; Integers of odd widths wrap at their own width, and i1 works as a number.
; The expected values are those of lli.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"

; KERNEL: narrow
; EXPECT: 0xe84802 0xfffe4e4a 0xfa1200 591 0xc93dbff0 0x142401 0xfffffffd 0
define spir_kernel void @narrow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i24, ptr addrspace(1) %in, align 4
  %x = mul i24 %one, 16000001
  %sum = add i24 %x, %x
  %sum32 = zext i24 %sum to i32
  store i32 %sum32, ptr addrspace(1) %out, align 4
  %quotient = sdiv i24 %x, 7
  %quotient32 = sext i24 %quotient to i32
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %quotient32, ptr addrspace(1) %out.1, align 4
  %shifted = ashr i24 %x, %one
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i24 %shifted, ptr addrspace(1) %out.2, align 4
  %is_negative = icmp slt i24 %x, %one
  %minus_one = sext i1 %is_negative to i33
  %rest = urem i33 %minus_one, 1000
  %rest32 = trunc i33 %rest to i32
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %rest32, ptr addrspace(1) %out.3, align 4
  %float = sitofp i24 %x to float
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store float %float, ptr addrspace(1) %out.4, align 4
  %back = fptosi float %float to i21
  %back32 = zext i21 %back to i32
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %back32, ptr addrspace(1) %out.5, align 4
  %two_bits = trunc i24 %quotient to i2
  switch i2 %two_bits, label %other [ i2 -2, label %done
                                      i2 -1, label %other ]
other:
  br label %done
done:
  %case = phi i3 [ -3, %0 ], [ 1, %other ]
  %case32 = sext i3 %case to i32
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %case32, ptr addrspace(1) %out.6, align 4
  ret void
}

; KERNEL: bools
; EXPECT: 9 7 0
define spir_kernel void @bools(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %word = load i32, ptr addrspace(1) %in, align 4
  %true = trunc i32 %word to i1
  %false = add i1 %true, %true
  %product = mul i1 %true, %true
  %less = icmp slt i1 %true, %false
  %above = icmp ugt i1 %true, %false
  %lanes = load <4 x i1>, ptr addrspace(1) %in, align 4
  %indexed = insertelement <4 x i1> %lanes, i1 %less, i1 %above
  %added = sub <4 x i1> %indexed, <i1 0, i1 1, i1 0, i1 1>
  %mask = bitcast <4 x i1> %added to i4
  %mask32 = zext i4 %mask to i32
  store i32 %mask32, ptr addrspace(1) %out, align 4
  %slot = alloca [2 x i1]
  %second = getelementptr i1, ptr %slot, i32 %word
  store i1 %product, ptr %second
  %first = getelementptr i8, ptr %second, i1 %true
  store i1 %false, ptr %first
  %loaded = load i1, ptr %second
  switch i1 %loaded, label %done [ i1 true, label %set ]
set:
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 7, ptr addrspace(1) %out.1, align 4
  br label %done
done:
  ret void
}

; KERNEL: wide
; EXPECT: 0xe1a03a15 0xad8acdea 0x79754cd6 0x455fcbc2 0x9a0e8237 0x1095d4b 0 0
; EXPECT: 0xd0484725 0x8adae80a 0x456d7406 2 0x83126e 0 0 0
; EXPECT: 0 0 0xfffffffd 0xfffffffb 0xefffffff 0xffffffff 0xffffffff 0xffffffff
; EXPECT: 255 0 0 0 0 64 10 1
; EXPECT: 0
define spir_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i128, ptr addrspace(1) %in, align 4
  %y = mul i128 %x, -98765432109876543210987
  store i128 %y, ptr addrspace(1) %out, align 4
  %quotient = sdiv i128 %y, 1234567890123456789012
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i128 %quotient, ptr addrspace(1) %out.4, align 4
  %rest = urem i128 %y, %x
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i128 %rest, ptr addrspace(1) %out.8, align 4
  %small = and i128 %x, 1099511627775
  %small_quotient = udiv i128 %small, 1000
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store i128 %small_quotient, ptr addrspace(1) %out.12, align 4
  %borrowed = sub i128 %small, %x
  %out.16 = getelementptr i32, ptr addrspace(1) %out, i64 16
  store i128 %borrowed, ptr addrspace(1) %out.16, align 4
  %odd = sext i128 %borrowed to i136
  %word = load i32, ptr addrspace(1) %in, align 4
  %one = zext i32 %word to i136
  %seventy = add i136 %one, 69
  %right = ashr i136 %odd, %seventy
  %out.20 = getelementptr i32, ptr addrspace(1) %out, i64 20
  store i136 %right, ptr addrspace(1) %out.20, align 4
  %left = shl i136 %odd, %seventy
  %out.25 = getelementptr i32, ptr addrspace(1) %out, i64 25
  store i136 %left, ptr addrspace(1) %out.25, align 4
  %less = icmp slt i136 %right, %one
  %below = icmp ult i136 %right, %one
  %choice = select i1 %less, i32 10, i32 20
  %below32 = zext i1 %below to i32
  %both = add i32 %choice, %below32
  %out.30 = getelementptr i32, ptr addrspace(1) %out, i64 30
  store i32 %both, ptr addrspace(1) %out.30, align 4
  switch i128 %x, label %done [ i128 8589934593, label %done
                                i128 316912650112397582603894390785, label %matched ]
matched:
  %out.31 = getelementptr i32, ptr addrspace(1) %out, i64 31
  store i32 1, ptr addrspace(1) %out.31, align 4
  br label %done
done:
  ret void
}

define internal spir_func i1024 @cube(i1024 %x) noinline {
  %square = mul i1024 %x, %x
  %cube = mul i1024 %square, %x
  ret i1024 %cube
}

; KERNEL: very_wide
; EXPECT: 0x85b61856 0x5ea59ee8 0xbf54ddfa 0x9289480 0xd8792510 0x7f506d03 0xb72c2ddd 0xd7bcf324
; EXPECT: 0xa777296 0x198e2371 0x4c0a12cf 0x6947d421 0xb0c1c823 0x6ecb6acd 0xe1bd7ed1 0xc0b7c0c4
; EXPECT: 0x48741fbf 0x2f785cd1 0x6c179fca 0xf473ffc2 0xbe7fffb9 0x4fffffb0 736 0
define spir_kernel void @very_wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i1024, ptr addrspace(1) %in, align 4
  %cube = call spir_func i1024 @cube(i1024 %x)
  %divisor = lshr i1024 %x, 700
  %quotient = udiv i1024 %cube, %divisor
  store i1024 %quotient, ptr addrspace(1) %out, align 4
  ret void
}
