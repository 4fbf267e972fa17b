; The forms of LLVM 14 are upgraded, alike from text and from bitcode.
; RUN: spry --emit=llvm %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: opt -passes=verify -disable-output %t.ll 2>&1 | not grep -v 'target machine'
; RUN: clang-14 -cc1 -triple spir64 -disable-llvm-passes -emit-llvm-bc -x ir %s -o %t.bc
; RUN: spry --emit=llvm %t.bc -o - | diff - %t.ll
source_filename = "old"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

; CHECK: %list = type { ptr, ptr addrspace(1), ptr }
%list = type { %list*, [2 x %list] addrspace(1)*, void (%list)* }
%opencl.image2d_array_wo_t = type opaque
%opencl.clk_event_t = type opaque
%opencl.event_t.12 = type opaque
%spirv.Image._float_1_0_0_0_0_0_2 = type opaque

; CHECK: @bytes = global ptr @head
@head = global %list zeroinitializer
@bytes = global i8* bitcast (%list* @head to i8*)

; CHECK: define void @pointers(ptr captures(none) readonly %p) [[ARGUMENTS:#[0-9]+]]
; CHECK-NEXT: bb0:
; CHECK-NEXT: load i8, ptr %p, align 1
; CHECK-NEXT: call void @pointers(ptr @head){{$}}
define void @pointers(%list* nocapture readonly %p) argmemonly readonly {
  %q = bitcast %list* %p to i8*
  %x = load i8, i8* %q
  call void bitcast (void (%list*)* @pointers to void (i8*)*)(i8* bitcast (%list* @head to i8*))
  ret void
}

; CHECK: declare void @handles(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 1), target("spirv.Image", float, 1, 0, 0, 0, 0, 0, 2), target("spirv.Event"), ptr) [[NONE:#[0-9]+]]
declare void @handles(%opencl.image2d_array_wo_t addrspace(1)* nocapture readnone, %spirv.Image._float_1_0_0_0_0_0_2 addrspace(1)*, %opencl.event_t.12* nonnull, %opencl.event_t.12**) readnone

; No cast or comparison takes a handle, so its bits pass through memory.
; CHECK-LABEL: define i1 @events(
; CHECK: store i64 -1, ptr [[SLOT:%[0-9]+]]
; CHECK-NEXT: [[NULL_EVENT:%[0-9]+]] = load target("spirv.DeviceEvent"), ptr [[SLOT]]
; CHECK-NEXT: store target("spirv.DeviceEvent") [[NULL_EVENT]], ptr %out
; CHECK-NEXT: store target("spirv.DeviceEvent") %e, ptr [[OTHER:%[0-9]+]]
; CHECK-NEXT: [[BITS:%[0-9]+]] = load i64, ptr [[OTHER]]
; CHECK-NEXT: icmp eq i64 [[BITS]], 0
define i1 @events(%opencl.clk_event_t* %e, %opencl.clk_event_t** %out) {
  store %opencl.clk_event_t* inttoptr (i64 -1 to %opencl.clk_event_t*), %opencl.clk_event_t** %out
  %is_null = icmp eq %opencl.clk_event_t* %e, null
  ret i1 %is_null
}

; CHECK-LABEL: define <2 x i32> @expressions(
; CHECK: [[LESS:%const[0-9.]+]] = icmp ult i32 ptrtoint (ptr @head to i32), 9
; CHECK-NEXT: [[PRODUCT:%const[0-9.]+]] = mul nsw i32 ptrtoint (ptr @bytes to i32), 3
; CHECK-NEXT: [[CHOICE:%const[0-9.]+]] = select i1 [[LESS]], i32 [[PRODUCT]], i32 5
; CHECK-NEXT: [[HALF:%const[0-9.]+]] = insertelement <2 x i32> poison, i32 1, i32 0
; CHECK-NEXT: [[BOTH:%const[0-9.]+]] = insertelement <2 x i32> [[HALF]], i32 [[CHOICE]], i32 1
; CHECK-NEXT: br label %bb1
; CHECK: phi <2 x i32> [ [[BOTH]], %bb0 ]
define <2 x i32> @expressions() {
entry:
  br label %next
next:
  %v = phi <2 x i32> [ <i32 1, i32 select (i1 icmp ult (i32 ptrtoint (%list* @head to i32), i32 9), i32 mul nsw (i32 ptrtoint (i8** @bytes to i32), i32 3), i32 5)>, %entry ]
  ret <2 x i32> %v
}

; CHECK-LABEL: define void @described(
; CHECK: #dbg_declare(ptr %0, [[VARIABLE:![0-9]+]], !DIExpression(), [[PLACE:![0-9]+]])
; CHECK-NEXT: #dbg_value(!DIArgList(i32 %a, i32 %1), [[VARIABLE]], !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), [[PLACE]])
; CHECK-NEXT: #dbg_label({{![0-9]+}}, [[PLACE]])
; CHECK-NEXT: %1 = add
; CHECK-NOT: llvm.dbg.value
define void @described(i32 %a) !dbg !3 {
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 %b), metadata !4, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !5
  call void @llvm.dbg.label(metadata !6), !dbg !5
  %b = add i32 %a, 1
  ret void
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)

; CHECK: attributes [[ARGUMENTS]] = { memory(argmem: read) }
; CHECK: attributes [[NONE]] = { memory(none) }
; CHECK: !DISubprogram({{.*}}spFlags: DISPFlagLocalToUnit | DISPFlagDefinition,
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "described", file: !1, line: 1, type: !DISubroutineType(types: !{null}), isLocal: true, isDefinition: true, unit: !0)
!4 = !DILocalVariable(name: "a", scope: !3, file: !1, line: 2)
!5 = !DILocation(line: 2, scope: !3)
!6 = !DILabel(scope: !3, name: "l", file: !1, line: 3)
