// A boolean attribute that initialises a wider integer is 1, not -1.
// RUN: %run %s
// EXPECT: 1 1 1
llvm.mlir.global internal constant @flag(true) {addr_space = 2 : i32} : i8
llvm.mlir.global internal constant @flags(dense<[true, false]> : tensor<2xi1>) {addr_space = 2 : i32} : !llvm.array<2 x i8>
llvm.func spir_kernelcc @test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) {
  %0 = llvm.mlir.constant(true) : i32
  llvm.store %0, %out : i32, !llvm.ptr<1>
  %1 = llvm.mlir.addressof @flag : !llvm.ptr<2>
  %2 = llvm.load %1 : !llvm.ptr<2> -> i8
  %3 = llvm.zext %2 : i8 to i32
  %4 = llvm.getelementptr %out[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %3, %4 : i32, !llvm.ptr<1>
  %5 = llvm.mlir.addressof @flags : !llvm.ptr<2>
  %6 = llvm.load %5 : !llvm.ptr<2> -> i8
  %7 = llvm.zext %6 : i8 to i32
  %8 = llvm.getelementptr %out[2] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %7, %8 : i32, !llvm.ptr<1>
  llvm.return
}
