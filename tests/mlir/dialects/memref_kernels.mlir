// Memrefs that work-items share, and what MLIR's own lowering does not run.
// RUN: %run --bare-pointers %s
// RUN: %run --bare-pointers --target-env=vulkan1.3 %s
// RUN: mlir-forms %s

!shared = memref<4xi32, #gpu.address_space<workgroup>>
gpu.module @kernels {
  memref.global "private" @slots : !shared = uninitialized
  memref.global "private" constant @signed : memref<3xsi32> = dense<[-5, -2, -9]>
  memref.global "private" constant @unsigned : memref<3xui32> = dense<[4000000000, 7, 9]>
  memref.global "private" constant @grid : memref<3x3xi32> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>

  // No update is lost: 3 to the power of 256, and 3 times 256.
  // KERNEL: contended global=256 local=16 i32[2]=1,0
  // EXPECT: 120648705 768
  gpu.func @contended(%out: memref<2xi32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %three = arith.constant 3 : i32
    %0 = memref.atomic_rmw muli %three, %out[%c0] : (i32, memref<2xi32>) -> i32
    %1 = memref.generic_atomic_rmw %out[%c1] : memref<2xi32> {
    ^bb0(%old: i32):
      %new = arith.addi %old, %three : i32
      memref.atomic_yield %new : i32
    }
    gpu.return
  }

  // KERNEL: reversed global=4 local=4 i32[4]
  // EXPECT: 3 2 1 0
  gpu.func @reversed(%out: memref<4xi32>) kernel {
    %slots = memref.get_global @slots : !shared
    %i = gpu.thread_id x
    %mine = arith.index_cast %i : index to i32
    affine.store %mine, %slots[%i] : !shared
    gpu.barrier
    %other = affine.load %slots[3 - %i] : !shared
    affine.store %other, %out[%i] : memref<4xi32>
    gpu.return
  }

  // KERNEL: extremes i32[2] u32[2]
  // EXPECT@0: -2 -9
  // EXPECT@1: 4000000000 7
  gpu.func @extremes(%s: memref<2xsi32>, %u: memref<2xui32>) kernel {
    %signed = memref.get_global @signed : memref<3xsi32>
    %unsigned = memref.get_global @unsigned : memref<3xui32>
    %r:4 = affine.parallel (%i) = (0) to (3) reduce ("maxs", "mins", "maxu", "minu")
        -> (si32, si32, ui32, ui32) {
      %x = affine.load %signed[%i] : memref<3xsi32>
      %y = affine.load %unsigned[%i] : memref<3xui32>
      affine.yield %x, %x, %y, %y : si32, si32, ui32, ui32
    }
    affine.store %r#0, %s[0] : memref<2xsi32>
    affine.store %r#1, %s[1] : memref<2xsi32>
    affine.store %r#2, %u[0] : memref<2xui32>
    affine.store %r#3, %u[1] : memref<2xui32>
    gpu.return
  }

  // A tile goes through private memory that has gaps, and is copied out as an unranked memref.
  // KERNEL: tile i32[4]
  // EXPECT: 5 6 8 9
  gpu.func @tile(%out: memref<2x2xi32>) kernel {
    %grid = memref.get_global @grid : memref<3x3xi32>
    %gaps = memref.alloca() : memref<2x2xi32, strided<[2, 5], offset: 3>>
    %tile = affine.vector_load %grid[1, 1] : memref<3x3xi32>, vector<2x2xi32>
    affine.vector_store %tile, %gaps[0, 0] : memref<2x2xi32, strided<[2, 5], offset: 3>>, vector<2x2xi32>
    %from = memref.cast %gaps : memref<2x2xi32, strided<[2, 5], offset: 3>> to memref<*xi32>
    %to = memref.cast %out : memref<2x2xi32> to memref<*xi32>
    memref.copy %from, %to : memref<*xi32> to memref<*xi32>
    gpu.return
  }
}
