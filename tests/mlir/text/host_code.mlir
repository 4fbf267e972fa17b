// Host code in the custom forms of other dialects is passed over, and kept in MLIR output.
// RUN: %run %s 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: %spry --emit=mlir %s -o %t.mlir
// RUN: mlir-opt %t.mlir | diff <(mlir-opt %s) -

// WARNING: warning: another module has a '@test' too, so this one is named 'first_test'
// WARNING: warning: another module has a '@test' too, so this one is named 'second_test'
// KERNEL: first_test
// EXPECT: 1
// KERNEL: second_test
// EXPECT: 2

#flipped = affine_map<(d0, d1) -> (d1, d0)>
!buffer = memref<64xi32>
module attributes {gpu.container_module, llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  func.func private @show(memref<2x2xf32, #flipped>)
  func.func @main(%a: !buffer) {
    %c1 = arith.constant 1 : index // a } in a comment
    scf.for %i = %c1 to %c1 step %c1 {
      vector.print str "a } in a string, and #flipped"
    } loc(#here)
    return
  }
  llvm.func @launch(%p: !llvm.ptr<1>) -> i64 {
    %one = arith.constant 1 : i64
    gpu.launch_func @first::@test
        blocks in (%one, %one, %one) threads in (%one, %one, %one) : i64
        args(%p : !llvm.ptr<1>, %p : !llvm.ptr<1>)
    llvm.return %one : i64
  }
  gpu.module @first {
    llvm.func spir_funccc @_Z15get_global_sizej(i32) -> i64
    llvm.func @test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
      %0 = llvm.mlir.constant(0 : i32) : i32
      %1 = llvm.call spir_funccc @_Z15get_global_sizej(%0) : (i32) -> i64
      llvm.store %1, %out : i64, !llvm.ptr<1>
      llvm.return
    }
  }
  gpu.module @second {
    llvm.func spir_funccc @_Z15get_global_sizej(i32) -> i64
    llvm.func @test(%out: !llvm.ptr<1>, %in: !llvm.ptr<1>) attributes {gpu.kernel} {
      %0 = llvm.mlir.constant(0 : i32) : i32
      %1 = llvm.call spir_funccc @_Z15get_global_sizej(%0) : (i32) -> i64
      %2 = llvm.add %1, %1 : i64
      llvm.store %2, %out : i64, !llvm.ptr<1>
      llvm.return
    }
  }
}
#here = loc("main.py":3:1)
