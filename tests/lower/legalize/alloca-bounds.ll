; An alloca of a run-time size gets room for the most that its count can be.
; RUN: %dis %s | FileCheck %s
; CHECK-DAG: OpTypeArray %uchar %{{u?int}}_16{{$}}
; CHECK-DAG: OpTypeArray %uchar %{{u?int}}_28{{$}}
; CHECK-DAG: OpTypeArray %uchar %{{u?int}}_63{{$}}
; CHECK-DAG: OpTypeArray %uchar %{{u?int}}_85{{$}}
; CHECK-DAG: OpTypeArray %uchar %{{u?int}}_99{{$}}
declare spir_func void @use(ptr)

define spir_kernel void @test(i32 %n, i8 %byte, i1 %either) {
entry:
  %is_small = icmp ult i32 %n, 16
  %clamped = select i1 %is_small, i32 %n, i32 16
  %by_select = alloca i8, i32 %clamped
  call spir_func void @use(ptr %by_select)

  %masked = and i32 %n, 7
  %shifted = shl i32 %masked, 2
  %by_mask = alloca i8, i32 %shifted
  call spir_func void @use(ptr %by_mask)

  %quarter = lshr i8 %byte, 2
  %widened = sext i8 %quarter to i32
  %by_shift = alloca i8, i32 %widened
  call spir_func void @use(ptr %by_shift)

  %third = udiv i8 %byte, 3
  %by_division = alloca i8, i8 %third
  call spir_func void @use(ptr %by_division)
  br i1 %either, label %more, label %merge
more:
  br label %merge
merge:
  %merged = phi i32 [ %masked, %entry ], [ 99, %more ]
  %by_phi = alloca i8, i32 %merged
  call spir_func void @use(ptr %by_phi)
  ret void
}
