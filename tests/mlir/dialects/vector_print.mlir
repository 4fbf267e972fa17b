// vector.print writes what MLIR's runtime does.
// RUN: %run --bare-pointers %s | FileCheck %s --match-full-lines
// RUN: mlir-forms %s

gpu.module @kernels {
  // KERNEL: printing i32[1] i8=-5 f32=2.5
  // EXPECT: 0
  // CHECK: ( ( 1, -5 ), ( 3, 4 ) )
  // CHECK-NEXT: ( 2.5, ( 0, 1, 2 ) )
  // CHECK-NEXT: 100% done
  gpu.func @printing(%out: memref<i32>, %byte: i8, %real: f32) kernel {
    %numbers = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
    %square = vector.insert %byte, %numbers[0, 1] : i8 into vector<2x2xi8>
    %steps = vector.step : vector<3xindex>
    vector.print %square : vector<2x2xi8>
    vector.print punctuation <open>
    vector.print %real : f32 punctuation <comma>
    vector.print %steps : vector<3xindex> punctuation <close>
    vector.print
    vector.print str "100% done\n"
    gpu.return
  }
}
