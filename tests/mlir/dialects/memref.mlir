// The memref dialect's storage, accesses and atomics give the values that MLIR's lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" constant @halves : memref<3xf32> = dense<0.5> {alignment = 16}
memref.global "private" constant @places : memref<2xindex> = dense<[7, -9]>
memref.global "private" constant @truths : memref<3xi1> = dense<[true, false, true]>
memref.global "private" @counter : memref<i32> = dense<10>
memref.global "private" @integers : memref<9xi32> = uninitialized
memref.global "private" @floats : memref<7xf32> = uninitialized

// WITH: 0 0 | 1 1 | 0 2 | 1 2
func.func @globals(%i: index, %j: index) -> (i32, f32, index, i1, i32) {
  %table = memref.get_global @table : memref<2x3xi32>
  %halves = memref.get_global @halves : memref<3xf32>
  %places = memref.get_global @places : memref<2xindex>
  %truths = memref.get_global @truths : memref<3xi1>
  %counter = memref.get_global @counter : memref<i32>
  memref.prefetch %table[%i, %j], read, locality<3>, data : memref<2x3xi32>
  %0 = memref.load %table[%i, %j] {nontemporal = true} : memref<2x3xi32>
  %1 = memref.load %halves[%j] {alignment = 4} : memref<3xf32>
  %2 = memref.load %places[%i] : memref<2xindex>
  %3 = memref.load %truths[%j] : memref<3xi1>
  %old = memref.load %counter[] : memref<i32>
  %new = arith.addi %old, %0 : i32
  memref.store %new, %counter[] : memref<i32>
  return %0, %1, %2, %3, %new : i32, f32, index, i1, i32
}

// WITH: 0 5 | 1 -6
func.func @allocations(%i: index, %x: i32) -> (i32, i32, index) {
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %heap = memref.alloc() : memref<2x3xi32, 3>
  %stack = memref.alloca(%c2) {alignment = 32} : memref<?x3xi32>
  %both:2 = memref.distinct_objects %heap, %stack : memref<2x3xi32, 3>, memref<?x3xi32>
  affine.for %row = 0 to 2 {
    affine.for %column = 0 to 3 {
      affine.store %x, %both#0[%row, %column] : memref<2x3xi32, 3>
    }
  }
  memref.copy %table, %both#1 : memref<2x3xi32> to memref<?x3xi32>
  %0 = memref.load %both#0[%i, %c2] : memref<2x3xi32, 3>
  %1 = memref.alloca_scope -> i32 {
    %cell = memref.alloca() : memref<i32>
    %value = memref.load %both#1[%i, %c2] : memref<?x3xi32>
    memref.store %value, %cell[] : memref<i32>
    %again = memref.load %cell[] : memref<i32>
    memref.alloca_scope.return %again : i32
  }
  %rows = memref.dim %stack, %i : memref<?x3xi32>
  return %0, %1, %rows : i32, i32, index
}

// MLIR cannot free workgroup memory on a CPU.
// WITH: 3 | -4
// AS: same
func.func @freed(%x: i32) -> i32 {
  %cell = memref.alloc() : memref<i32, #gpu.address_space<workgroup>>
  memref.store %x, %cell[] : memref<i32, #gpu.address_space<workgroup>>
  %0 = memref.load %cell[] : memref<i32, #gpu.address_space<workgroup>>
  memref.dealloc %cell : memref<i32, #gpu.address_space<workgroup>>
  return %0 : i32
}

func.func private @same(%x: i32) -> i32 {
  return %x : i32
}

// Each row of a vector is padded as a vector of its own is.
// WITH: 0 | 2 | 4 | 6 | 8 | 14
func.func @vector_elements(%i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %bytes = memref.alloca() {alignment = 32} : memref<64xi8>
  %vectors = memref.view %bytes[%c0][] : memref<64xi8> to memref<2xvector<2x3xi32>>
  %words = memref.view %bytes[%c0][] : memref<64xi8> to memref<16xi32>
  memref.store %rows, %vectors[%c0] : memref<2xvector<2x3xi32>>
  %loaded = memref.load %vectors[%c0] : memref<2xvector<2x3xi32>>
  %twice = arith.addi %loaded, %loaded : vector<2x3xi32>
  memref.store %twice, %vectors[%c1] : memref<2xvector<2x3xi32>>
  %0 = memref.load %words[%i] : memref<16xi32>
  %1 = memref.load %words[%c1] : memref<16xi32>
  return %0, %1 : i32, i32
}

// WITH: 5 3 | -7 12 | 6 -1
func.func @integer_atomics(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %m = memref.get_global @integers : memref<9xi32>
  affine.for %i = 0 to 9 {
    affine.store %x, %m[%i] : memref<9xi32>
  }
  %c0 = arith.constant 0 : index
  %old0 = memref.atomic_rmw addi %y, %m[%c0] : (i32, memref<9xi32>) -> i32
  %0 = memref.load %m[%c0] : memref<9xi32>
  %c1 = arith.constant 1 : index
  %old1 = memref.atomic_rmw andi %y, %m[%c1] : (i32, memref<9xi32>) -> i32
  %1 = memref.load %m[%c1] : memref<9xi32>
  %c2 = arith.constant 2 : index
  %old2 = memref.atomic_rmw assign %y, %m[%c2] : (i32, memref<9xi32>) -> i32
  %2 = memref.load %m[%c2] : memref<9xi32>
  %c3 = arith.constant 3 : index
  %old3 = memref.atomic_rmw maxs %y, %m[%c3] : (i32, memref<9xi32>) -> i32
  %3 = memref.load %m[%c3] : memref<9xi32>
  %c4 = arith.constant 4 : index
  %old4 = memref.atomic_rmw maxu %y, %m[%c4] : (i32, memref<9xi32>) -> i32
  %4 = memref.load %m[%c4] : memref<9xi32>
  %c5 = arith.constant 5 : index
  %old5 = memref.atomic_rmw mins %y, %m[%c5] : (i32, memref<9xi32>) -> i32
  %5 = memref.load %m[%c5] : memref<9xi32>
  %c6 = arith.constant 6 : index
  %old6 = memref.atomic_rmw minu %y, %m[%c6] : (i32, memref<9xi32>) -> i32
  %6 = memref.load %m[%c6] : memref<9xi32>
  %c7 = arith.constant 7 : index
  %old7 = memref.atomic_rmw ori %y, %m[%c7] : (i32, memref<9xi32>) -> i32
  %7 = memref.load %m[%c7] : memref<9xi32>
  %c8 = arith.constant 8 : index
  %old8 = memref.atomic_rmw xori %y, %m[%c8] : (i32, memref<9xi32>) -> i32
  %8 = memref.load %m[%c8] : memref<9xi32>
  return %old0, %0, %1, %2, %3, %4, %5, %6, %7, %8 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// WITH: 1.5 -2 | -3 8 | 2 nan | nan 1
func.func @float_atomics(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32, f32, f32) {
  %m = memref.get_global @floats : memref<7xf32>
  affine.for %i = 0 to 7 {
    affine.store %x, %m[%i] : memref<7xf32>
  }
  %c0 = arith.constant 0 : index
  %old0 = memref.atomic_rmw addf %y, %m[%c0] : (f32, memref<7xf32>) -> f32
  %0 = memref.load %m[%c0] : memref<7xf32>
  %c1 = arith.constant 1 : index
  %old1 = memref.atomic_rmw assign %y, %m[%c1] : (f32, memref<7xf32>) -> f32
  %1 = memref.load %m[%c1] : memref<7xf32>
  %c2 = arith.constant 2 : index
  %old2 = memref.atomic_rmw maximumf %y, %m[%c2] : (f32, memref<7xf32>) -> f32
  %2 = memref.load %m[%c2] : memref<7xf32>
  %c3 = arith.constant 3 : index
  %old3 = memref.atomic_rmw maxnumf %y, %m[%c3] : (f32, memref<7xf32>) -> f32
  %3 = memref.load %m[%c3] : memref<7xf32>
  %c4 = arith.constant 4 : index
  %old4 = memref.atomic_rmw minimumf %y, %m[%c4] : (f32, memref<7xf32>) -> f32
  %4 = memref.load %m[%c4] : memref<7xf32>
  %c5 = arith.constant 5 : index
  %old5 = memref.atomic_rmw minnumf %y, %m[%c5] : (f32, memref<7xf32>) -> f32
  %5 = memref.load %m[%c5] : memref<7xf32>
  return %old0, %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32, f32
}

// WITH: 5 3 1.5 -2 | -7 12 0.25 8
// AS: products_by_region
func.func @products(%a: i32, %b: i32, %x: f32, %y: f32) -> (i32, i32, f32, f32) {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @integers : memref<9xi32>
  %n = memref.get_global @floats : memref<7xf32>
  memref.store %a, %m[%c1] : memref<9xi32>
  memref.store %x, %n[%c1] : memref<7xf32>
  %0 = memref.atomic_rmw muli %b, %m[%c1] : (i32, memref<9xi32>) -> i32
  %1 = memref.load %m[%c1] : memref<9xi32>
  %2 = memref.atomic_rmw mulf %y, %n[%c1] : (f32, memref<7xf32>) -> f32
  %3 = memref.load %n[%c1] : memref<7xf32>
  return %0, %1, %2, %3 : i32, i32, f32, f32
}

// WITH: 5 3 1.5 -2
func.func @products_by_region(%a: i32, %b: i32, %x: f32, %y: f32) -> (i32, i32, f32, f32) {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @integers : memref<9xi32>
  memref.store %a, %m[%c1] : memref<9xi32>
  %0 = memref.generic_atomic_rmw %m[%c1] : memref<9xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %b : i32
    memref.atomic_yield %new : i32
  } {a.note}
  %1 = memref.load %m[%c1] : memref<9xi32>
  %product = arith.mulf %x, %y : f32
  return %0, %1, %x, %product : i32, i32, f32, f32
}

memref.global "private" @shorts : memref<4xf16> = dense<1.5>
memref.global "private" @bytes : memref<4xi8> = dense<3>
memref.global "private" @empty : memref<0xi32> = dense<>
memref.global "private" @doubles : memref<2xf64> = dense<2.0>

// WITH: 1 | 3
func.func @other_widths(%i: index) -> (f16, i8, i8, f64) {
  %h = memref.get_global @shorts : memref<4xf16>
  %b = memref.get_global @bytes : memref<4xi8>
  %d = memref.get_global @doubles : memref<2xf64>
  %e = memref.get_global @empty : memref<0xi32>
  %c1 = arith.constant 1 : index
  %x = arith.constant 2.0 : f16
  %z = arith.constant 2.0 : f64
  %y = arith.constant 5 : i8
  %0 = memref.atomic_rmw addf %x, %h[%i] : (f16, memref<4xf16>) -> f16
  %1 = memref.generic_atomic_rmw %b[%i] : memref<4xi8> {
  ^bb0(%old: i8):
    %new = arith.muli %old, %y : i8
    memref.atomic_yield %new : i8
  }
  %2 = memref.load %b[%i] : memref<4xi8>
  %3 = memref.atomic_rmw addf %z, %d[%c1] : (f64, memref<2xf64>) -> f64
  return %0, %1, %2, %3 : f16, i8, i8, f64
}

// WITH: 1 | 3
func.func @private_atomic(%i: index) -> (i32, i32) {
  %m = memref.alloca() : memref<4xi32>
  %y = arith.constant 5 : i32
  memref.store %y, %m[%i] : memref<4xi32>
  %0 = memref.atomic_rmw addi %y, %m[%i] : (i32, memref<4xi32>) -> i32
  %1 = memref.load %m[%i] : memref<4xi32>
  return %0, %1 : i32, i32
}

// WITH: 1 | 3
func.func @copied_pairs(%i: index) -> (f32, i1) {
  %m = memref.alloca() : memref<4xcomplex<f32>>
  %n = memref.alloca() : memref<4xcomplex<f32>>
  %y = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  memref.store %y, %m[%i] : memref<4xcomplex<f32>>
  memref.copy %m, %n : memref<4xcomplex<f32>> to memref<4xcomplex<f32>>
  %1 = memref.load %n[%i] : memref<4xcomplex<f32>>
  %2 = complex.im %1 : complex<f32>
  %c1 = arith.constant 1 : index
  %c = arith.cmpi eq, %i, %c1 : index
  %s = arith.select %c, %m, %n : memref<4xcomplex<f32>>
  %3 = memref.load %s[%i] : memref<4xcomplex<f32>>
  %4 = complex.eq %3, %y : complex<f32>
  return %2, %4 : f32, i1
}
