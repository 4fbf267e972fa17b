// What a kernel takes for a memref, memrefs across control flow, scf.forall, and a failed assertion.
// RUN: %run %s
// RUN: %run --target-env=vulkan1.3 %s
// RUN: mlir-forms %s
// RUN: not %spry --bare-pointers %s -o %t.spv 2>&1 | FileCheck %s
// CHECK: kernels.mlir:[[@LINE+8]]:3: error: a bare pointer cannot stand for memref<?x2xi32,

!strided = memref<?x2xi32, strided<[?, ?], offset: ?>>
!descriptor = !llvm.struct<(ptr<1>, ptr<1>, i64, array<2 x i64>, array<2 x i64>)>
gpu.module @kernels {
  // The allocated pointer is not used.
  // KERNEL: strides i32[1] i32[12] u64=1 u64=2 u64=2 u64=6 u64=2
  // EXPECT@1: 0 1 0 2 0 0 0 2 0 9 0 0
  gpu.func @strides(%out: !strided) kernel {
    %c0 = arith.constant 0 : index
    %one = arith.constant 1 : i32
    %packed = builtin.unrealized_conversion_cast %out : !strided to !descriptor
    %same = builtin.unrealized_conversion_cast %packed : !descriptor to !strided
    %rows = memref.dim %same, %c0 : !strided
    scf.forall (%i, %j) in (%rows, 2) {
      %sum = arith.addi %i, %j : index
      %narrow = arith.index_cast %sum : index to i32
      %value = arith.addi %narrow, %one : i32
      memref.store %value, %same[%i, %j] : !strided
    }
    %floats = arith.bitcast %same : !strided to memref<?x2xf32, strided<[?, ?], offset: ?>>
    %c1 = arith.constant 1 : index
    %bits = arith.constant 0x00000009 : f32
    memref.store %bits, %floats[%c1, %c1] : memref<?x2xf32, strided<[?, ?], offset: ?>>
    scf.forall (%i) = (1) to (%c0) step (2) {
      memref.store %one, %same[%c0, %c0] : !strided
      scf.forall.in_parallel {
      }
    }
    gpu.return
  }

  // Two memrefs change places in each round, and the fourth round traps.
  // KERNEL: swaps i32[1] i32[4] u64=0 u64=4 u64=1 i32[1] i32[4] u64=0 u64=4 u64=1
  // EXPECT@1: 7 0 7 0
  // EXPECT@6: 0 7 0 0
  func.func @swaps(%a: memref<?xi32>, %b: memref<?xi32>) attributes {gpu.kernel} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %seven = arith.constant 7 : i32
    %n = memref.dim %a, %c0 : memref<?xi32>
    %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%front = %a, %back = %b)
        -> (memref<?xi32>, memref<?xi32>) {
      %is_early = arith.cmpi ult, %i, %c3 : index
      cf.assert %is_early, "too many rounds"
      memref.store %seven, %front[%i] : memref<?xi32>
      scf.yield %back, %front : memref<?xi32>, memref<?xi32>
    }
    return
  }
}
