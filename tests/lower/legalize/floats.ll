; Conversions between floats and wide integers, and bfloat, round once and to nearest even.
; The expected values are those of lli.
; RUN: %run %s
target triple = "spirv64-unknown-unknown"

; KERNEL: conversions
; EXPECT: 0 0x46300000 1 0x46300000 0xf1800000 0x3f800000 1 0x4c700000
; EXPECT: 0 0 0 0xfffffff0 0xfffffb2e 0xffffffff 0xffffffff 0
; EXPECT: 0 0 0 0x100000 0 256 0
define spir_kernel void @conversions(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %word = load i32, ptr addrspace(1) %in, align 4
  %one = zext i32 %word to i128
  ; 2^100 + 2^47 is a tie for double, and the lowest bit breaks it.
  %tie = mul i128 %one, 1267650600228229542234191560704
  %even = uitofp i128 %tie to double
  store double %even, ptr addrspace(1) %out, align 4
  %past = add i128 %tie, %one
  %up = uitofp i128 %past to double
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store double %up, ptr addrspace(1) %out.2, align 4
  %negative = sub i128 0, %past
  %single = sitofp i128 %negative to float
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store float %single, ptr addrspace(1) %out.4, align 4
  %small = uitofp i128 %one to float
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store float %small, ptr addrspace(1) %out.5, align 4
  %wider = zext i128 %past to i256
  %huge = shl i256 %wider, 100
  %large = uitofp i256 %huge to double
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store double %large, ptr addrspace(1) %out.6, align 4
  %back = fptosi float %single to i128
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i128 %back, ptr addrspace(1) %out.8, align 4
  %fraction = fmul float %small, -1234.75
  %truncated = fptosi float %fraction to i96
  %out.12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store i96 %truncated, ptr addrspace(1) %out.12, align 4
  %whole = fptoui double %large to i256
  %out.15 = getelementptr i32, ptr addrspace(1) %out, i64 15
  store i256 %whole, ptr addrspace(1) %out.15, align 4
  ret void
}

; KERNEL: bfloats
; EXPECT: 16256 49438 16257 0xfffffff7 1 2 3 0x80000004
; EXPECT: 0
define spir_kernel void @bfloats(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %word = load i32, ptr addrspace(1) %in, align 4
  %one = uitofp i32 %word to bfloat
  %tie = fadd bfloat %one, 0xR3B80
  store bfloat %tie, ptr addrspace(1) %out, align 4
  %product = fmul bfloat %one, 0xR4049
  %square = fmul bfloat %product, %product
  %negated = fneg bfloat %square
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store bfloat %negated, ptr addrspace(1) %out.1, align 4
  %double = fpext bfloat %one to double
  ; By way of the nearest float, this would be a tie.
  %past_tie = fadd double %double, 0x3F70000000100000
  %rounded = fptrunc double %past_tie to bfloat
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store bfloat %rounded, ptr addrspace(1) %out.2, align 4
  %less = fcmp olt bfloat %negated, %one
  %integer = fptosi bfloat %negated to i32
  %choice = select i1 %less, i32 %integer, i32 0
  %out.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %choice, ptr addrspace(1) %out.3, align 4
  %quad = load fp128, ptr addrspace(1) %in, align 4
  %minus_quad = fneg fp128 %quad
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store fp128 %minus_quad, ptr addrspace(1) %out.4, align 4
  ret void
}

; These values follow from the LangRef; lli would round the first twice.
; KERNEL: edges x32[4] u32[4]=0x1010001,0,0,0
; EXPECT: 0x4B81 0x7F800000 0x7C00
define spir_kernel void @edges(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %word = load i32, ptr addrspace(1) %in
  %rounded = uitofp i32 %word to bfloat
  store bfloat %rounded, ptr addrspace(1) %out, align 4
  %wide = zext i32 %word to i256
  %huge = shl i256 %wide, 200
  %infinite = uitofp i256 %huge to float
  %out.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store float %infinite, ptr addrspace(1) %out.1, align 4
  %half = uitofp i256 %wide to half
  %out.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store half %half, ptr addrspace(1) %out.2, align 4
  ret void
}
