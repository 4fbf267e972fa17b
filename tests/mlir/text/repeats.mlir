// A line that looks like an earlier one is copied from it only if it means the same.
// RUN: split-file %s %t
// RUN: mlir-forms %t/alike.mlir
// RUN: sed 's/$/\r/' %t/alike.mlir | %spry --emit=mlir - -o - | mlir-opt | diff - <(mlir-opt %t/alike.mlir)
// RUN: %spry --emit=mlir %t/located.mlir -o - | mlir-opt --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOCATED
// RUN: not %spry %t/mistyped.mlir -o %t.spv 2>&1 | FileCheck %s --check-prefix=MISTYPED

//--- alike.mlir
gpu.module @kernels {
  gpu.func @k(%m: memref<8x8xi32>, %i: index, %j: index, %x: i32, %y: i32, %f: f32) kernel {
    // One name twice is one operand of the map.
    %0 = affine.load %m[%i, %j] : memref<8x8xi32>
    %1 = affine.load %m[%i, %i] : memref<8x8xi32>
    %2 = affine.load %m[%j, %i] : memref<8x8xi32>
    // The operands are in another order than their names.
    %3 = llvm.mlir.poison : !llvm.struct<(i32, i32)>
    %4 = llvm.insertvalue %0, %3[0] : !llvm.struct<(i32, i32)>
    %5 = llvm.insertvalue %1, %4[0] : !llvm.struct<(i32, i32)>
    // The next line may go on with the operation.
    gpu.barrier
    gpu.barrier
      {note}
    // A name in a string or a comment is no operand.
    gpu.printf "%x\n", %y : i32
    gpu.printf "%y\n", %x : i32
    %9 = arith.negf %f : f32 // %x
    %10 = arith.negf %9 : f32 // %y
    %11:2 = arith.mulsi_extended %x, %y : i32
    %12:2 = arith.mulsi_extended %y, %x : i32
    %13 = arith.subi %11#0, %12#1 : i32
    %14 = arith.subi %12#0, %11#1 : i32
    gpu.return
  }
}

//--- located.mlir
// LOCATED: llvm.sub %arg0, %arg1 : i32 loc("a.c":1:2)
// LOCATED: llvm.sub %arg1, %0 : i32 loc("a.c":3:4)
// LOCATED: llvm.sub %1, %0 : i32 loc("{{.*}}located.mlir":[[#]]:8)
llvm.func @f(%x: i32, %y: i32) -> i32 {
  %0 = llvm.sub %x, %y : i32 loc("a.c":1:2)
  %1 = llvm.sub %y, %0 : i32 loc("a.c":3:4)
  %2 = llvm.sub %1, %0 : i32
  llvm.return %2 : i32
}

//--- mistyped.mlir
llvm.func @f(%x: i32, %y: i32, %z: i64) -> i32 {
  %0 = llvm.sub %x, %y : i32
  // MISTYPED: mistyped.mlir:4:21: error: %z is used as i32 here, but is i64
  %1 = llvm.sub %x, %z : i32
  %2 = llvm.sub %1, %0 : i32
  llvm.return %2 : i32
}
