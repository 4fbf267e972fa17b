// The affine dialect gives the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

memref.global "private" constant @numbers : memref<3x4xi32> = dense<[[3, -1, 4, 1], [-5, 9, 2, 6], [5, 3, -8, 7]]>

// WITH: 0 1 | 7 3 | -7 3 | -8 4 | 12 5 | -1 2
func.func @arithmetic(%d: index, %s: index) -> (index, index, index, index, index, index, index, index) {
  %0 = affine.apply affine_map<(d)[s] -> (d floordiv s)>(%d)[%s]
  %1 = affine.apply affine_map<(d)[s] -> (d ceildiv s)>(%d)[%s]
  %2 = affine.apply affine_map<(d)[s] -> (d mod s)>(%d)[%s]
  %3 = affine.apply affine_map<(d) -> (d floordiv 4 + (d mod 8) * 100)>(%d)
  %4 = affine.apply affine_map<(d) -> (d ceildiv 4 - (d mod 3) * 100)>(%d)
  %5 = affine.apply affine_map<(d)[s] -> (d * s - 2)>(%d)[%s] {a.note}
  %6 = affine.min affine_map<(d)[s] -> (d, s, 2)>(%d)[%s]
  %7 = affine.max affine_map<()[s] -> (-s, -3)>()[%d]
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, index, index, index, index, index
}

// WITH: 0 3 | 17 3 | 59 5 | -7 2
func.func @linear_indices(%at: index, %size: index) -> (index, index, index, index, index, index, index) {
  %0:3 = affine.delinearize_index %at into (%size, 4) : index, index, index
  %1:2 = affine.delinearize_index %at into (20, 3) : index, index
  %2 = affine.linearize_index [%0#0, %0#2, %0#1] by (4, %size) : index
  %3 = affine.linearize_index disjoint [%1#1, %0#2] by (3, 4) : index
  return %0#0, %0#1, %0#2, %1#0, %1#1, %2, %3 : index, index, index, index, index, index, index
}

// WITH: 0 9 | -5 3 | 4 4 | 2 20
func.func @loops(%from: index, %to: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %0:2 = affine.for %i = %from to %to step 2 iter_args(%sum = %c0, %last = %c0) -> (index, index) {
    %next = arith.addi %sum, %i : index
    affine.yield %next, %i : index, index
  } {a.note}
  %1 = affine.for %i = max affine_map<(d) -> (d, -2)>(%from) to min affine_map<()[s] -> (s, 11)>()[%to]
      iter_args(%sum = %c0) -> index {
    %next = affine.if affine_set<(d)[s] : (d mod 2 == 0, s - d - 3 >= 0)>(%i)[%to] -> index {
      %more = arith.addi %sum, %i : index
      affine.yield %more : index
    } else {
      affine.yield %sum : index
    }
    affine.yield %next : index
  }
  return %0#0, %0#1, %1 : index, index, index
}

// WITH: 0 0 | 1 2 | 2 1
func.func @accesses(%i: index, %j: index) -> (i32, i32, vector<2xi32>) {
  %m = memref.get_global @numbers : memref<3x4xi32>
  %copy = memref.alloca() : memref<12xi32>
  affine.parallel (%p, %q) = (0, 0) to (3, 4) step (1, 2) {
    %pair = affine.vector_load %m[%p, %q] : memref<3x4xi32>, vector<2xi32>
    affine.vector_store %pair, %copy[%p * 4 + 2 - %q] : memref<12xi32>, vector<2xi32>
  }
  affine.prefetch %m[%i, %j + 1], write, locality<0>, instr : memref<3x4xi32>
  %0 = affine.load %m[2 - %i, (%i * symbol(%j) + 1) mod 4] : memref<3x4xi32>
  affine.if affine_set<(d) : (d >= 2)>(%j) {
    affine.store %0, %copy[symbol(%i) + %j] : memref<12xi32>
  }
  %1 = affine.load %copy[3] : memref<12xi32>
  %2 = affine.vector_load %copy[%i * 4 + %j] : memref<12xi32>, vector<2xi32>
  return %0, %1, %2 : i32, i32, vector<2xi32>
}

// WITH: 0 4 | 1 3 | 2 9 | 0 0
func.func @integer_reductions(%from: index, %to: index) -> (i32, i32, i32, i32) {
  %m = memref.get_global @numbers : memref<3x4xi32>
  %r:4 = affine.parallel (%i, %j) = (max(%from, 0), 0) to (3, min(symbol(%to), 4))
      reduce ("addi", "muli", "andi", "ori") -> (i32, i32, i32, i32) {
    %x = affine.load %m[%i, %j] : memref<3x4xi32>
    affine.yield %x, %x, %x, %x : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

// WITH: 0 | 1 | 4
func.func @float_reductions(%to: index) -> (f32, f32, f32, f32) {
  %m = memref.get_global @numbers : memref<3x4xi32>
  %r:4 = affine.parallel (%j) = (0) to (%to) reduce ("addf", "mulf", "maximumf", "minimumf")
      -> (f32, f32, f32, f32) {
    %n = affine.load %m[1, %j] : memref<3x4xi32>
    %x = arith.sitofp %n : i32 to f32
    affine.yield %x, %x, %x, %x : f32, f32, f32, f32
  }
  return %r#0, %r#1, %r#2, %r#3 : f32, f32, f32, f32
}
