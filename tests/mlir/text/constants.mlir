// Complex tables, resources and integer sets are read in kernels and in host code, and printed back.
// RUN: %run %s
// RUN: %spry --emit=mlir %s -o %t.mlir
// RUN: mlir-opt %t.mlir | diff <(mlir-opt %s) -
// RUN: FileCheck %s < %t.mlir

// An operation without a location has its place in the text.
// CHECK: llvm.return loc([[PLACE:#loc[0-9]*]])
// CHECK: [[PLACE]] = loc("{{.*}}constants.mlir":[[@LINE+32]]:5)

func.func @read() attributes {host.set = affine_set<(d)[s] : (d <= s, d mod 2 == 0)>} {
  %0 = arith.constant dense_resource<for_host> : tensor<2xi8>
  return
}
func.func @unread() {
  %0 = arith.constant dense_resource<in_text> : tensor<1xi8>
  cf.br ^later
^first:
  %1 = tensor.from_elements %late,
      %late : tensor<2xi8>
  return
^later:
  %late = arith.constant 1 : i8
  cf.br ^first
}
gpu.module @kernels {
  llvm.mlir.global internal constant @weights(dense_resource<weights> : tensor<2xi32>)
      {addr_space = 2 : i32} : !llvm.array<2 x i32>
  llvm.mlir.global internal constant @roots(dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i32>>)
      {addr_space = 2 : i32} : !llvm.array<2 x struct<(i32, i32)>>
  // EXPECT: 5 6 1 2 3 4
  llvm.func spir_kernelcc @test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) {
    %weights = llvm.mlir.addressof @weights : !llvm.ptr<2>
    %roots = llvm.mlir.addressof @roots : !llvm.ptr<2>
    %0 = llvm.load %weights : !llvm.ptr<2> -> !llvm.array<2 x i32>
    %1 = llvm.load %roots : !llvm.ptr<2> -> !llvm.array<4 x i32>
    %rest = llvm.getelementptr %out[2] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
    llvm.store %0, %out : !llvm.array<2 x i32>, !llvm.ptr<1>
    llvm.store %1, %rest : !llvm.array<4 x i32>, !llvm.ptr<1>

    llvm.return
  }
}
{-#
  dialect_resources: {
    builtin: {weights: "0x040000000500000006000000", for_host: "0x010000000708", in_text: "0x0100000009"}
  }
#-}
