// Neither of two kernels keeps a name that both have, so a host cannot launch the wrong one. Nor
// does either take the name of a third. A kernel keeps its name against a mere function.
// RUN: %run %s
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not='"test"'
// CHECK-COUNT-4: OpEntryPoint
// KERNEL: first_test_
// EXPECT: 1
// KERNEL: second_test
// EXPECT: 2
// KERNEL: first_test
// EXPECT: 3
// KERNEL: fill
// EXPECT: 4
module attributes {gpu.container_module} {
  gpu.module @first {
    llvm.func @fill(%out: !llvm.ptr<1>) {
      %c = llvm.mlir.constant(1 : i32) : i32
      llvm.store %c, %out : i32, !llvm.ptr<1>
      llvm.return
    }
    llvm.func @test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
      llvm.call @fill(%out) : (!llvm.ptr<1>) -> ()
      llvm.return
    }
  }
  gpu.module @second {
    llvm.func @test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
      %c = llvm.mlir.constant(2 : i32) : i32
      llvm.store %c, %out : i32, !llvm.ptr<1>
      llvm.return
    }
    llvm.func @first_test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
      %c = llvm.mlir.constant(3 : i32) : i32
      llvm.store %c, %out : i32, !llvm.ptr<1>
      llvm.return
    }
    llvm.func @fill(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
      %c = llvm.mlir.constant(4 : i32) : i32
      llvm.store %c, %out : i32, !llvm.ptr<1>
      llvm.return
    }
  }
}
