; Aggregates with illegal and empty members keep the data layout's offsets. Here that is x86's, in
; which i128 is aligned more strictly than its limbs.
; The expected values are those of lli.
; RUN: %run %s
target datalayout = "e-i64:64-i128:128-f80:128"
target triple = "spirv64-unknown-unknown"

%record = type { i8, i128, {}, [2 x i24], i1, <{ i8, i48 }>, [0 x i64], <5 x i16> }

@table = addrspace(1) global [2 x %record] [%record zeroinitializer,
  %record { i8 1, i128 -2, {} {}, [2 x i24] [i24 3, i24 -4], i1 true, <{ i8, i48 }> <{ i8 5, i48 -6 }>,
            [0 x i64] [], <5 x i16> <i16 7, i16 8, i16 9, i16 10, i16 11> }]
@inside = addrspace(1) global ptr addrspace(1)
  getelementptr ([2 x %record], ptr addrspace(1) @table, i64 0, i64 1, i32 3, i64 1)
@packed = addrspace(2) constant <6 x i4> <i4 1, i4 2, i4 3, i4 4, i4 5, i4 -1>
@nothing = addrspace(1) global {} zeroinitializer

define internal spir_func { {}, i128, i1 } @pick(%record %r, [0 x i8] %unused) noinline {
  %wide = extractvalue %record %r, 1
  %odd = extractvalue %record %r, 5, 1
  %extended = zext i48 %odd to i128
  %sum = add i128 %wide, %extended
  %flag = extractvalue %record %r, 4
  %partial = insertvalue { {}, i128, i1 } poison, i128 %sum, 1
  %result = insertvalue { {}, i128, i1 } %partial, i1 %flag, 2
  ret { {}, i128, i1 } %result
}

; KERNEL: members
; EXPECT: 0xfffffff8 65535 0 0 77 8 0xfffffc 0xf54321
; EXPECT: 80 0
define spir_kernel void @members(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load i32, ptr addrspace(1) %in, align 4
  %address = getelementptr [2 x %record], ptr addrspace(1) @table, i64 0, i32 %one
  %r = load %record, ptr addrspace(1) %address
  %picked = call spir_func { {}, i128, i1 } @pick(%record %r, [0 x i8] poison)
  %flag = extractvalue { {}, i128, i1 } %picked, 2
  %chosen = select i1 %flag, { {}, i128, i1 } %picked, { {}, i128, i1 } { {} {}, i128 9, i1 false }
  %sum = extractvalue { {}, i128, i1 } %chosen, 1
  store i128 %sum, ptr addrspace(1) %out, align 4
  %slot = alloca %record
  %changed = insertvalue %record %r, i24 77, 3, 0
  store %record %changed, ptr %slot
  %copy = alloca %record
  %whole = load %record, ptr %slot
  store %record %whole, ptr %copy
  %at_32 = getelementptr i8, ptr %copy, i64 32
  %member = load i24, ptr %at_32
  %out.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i24 %member, ptr addrspace(1) %out.4, align 4
  %lane_address = getelementptr %record, ptr %copy, i64 0, i32 7, i32 %one
  %lane = load i16, ptr %lane_address
  %out.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i16 %lane, ptr addrspace(1) %out.5, align 4
  %pointer = load ptr addrspace(1), ptr addrspace(1) @inside
  %pointed = load i24, ptr addrspace(1) %pointer
  %out.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i24 %pointed, ptr addrspace(1) %out.6, align 4
  %nibbles = load i24, ptr addrspace(2) @packed
  %out.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i24 %nibbles, ptr addrspace(1) %out.7, align 4
  store {} {}, ptr addrspace(1) @nothing
  %end = getelementptr %record, ptr addrspace(1) null, i32 %one
  %size = ptrtoint ptr addrspace(1) %end to i32
  %out.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %size, ptr addrspace(1) %out.8, align 4
  ret void
}
