// Vectors go from and to memory as they do in MLIR's own lowering.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s
// LOWER: --lower-vector-mask

#swap = affine_map<(i, j) -> (j, i)>
#column = affine_map<(i, j) -> (i)>
#each_row = affine_map<(i, j) -> (0, j)>
#rotate = affine_map<(i, j, k) -> (k, i, j)>

func.func private @fill(%m: memref<3x4xi32>) {
  %c0 = arith.constant 0 : index
  %numbers = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : vector<3x4xi32>
  vector.transfer_write %numbers, %m[%c0, %c0] {in_bounds = [true, true]} : vector<3x4xi32>, memref<3x4xi32>
  return
}

func.func private @contents(%m: memref<3x4xi32>) -> vector<12xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  %0 = vector.shape_cast %all : vector<3x4xi32> to vector<12xi32>
  return %0 : vector<12xi32>
}

// WITH: 0 0 | 1 1
func.func @plain(%i: index, %j: index) -> (vector<3xi32>, vector<12xi32>) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %c2 = arith.constant 2 : index
  %0 = vector.load %m[%i, %j] : memref<3x4xi32>, vector<3xi32>
  vector.store %0, %m[%c2, %i] {alignment = 4, nontemporal = true} : memref<3x4xi32>, vector<3xi32>
  %1 = call @contents(%m) : (memref<3x4xi32>) -> vector<12xi32>
  return %0, %1 : vector<3xi32>, vector<12xi32>
}

// WITH: 0 0 1 1 1 1 | 1 2 1 1 0 0 | 2 1 0 1 1 0
func.func @masked(%i: index, %j: index, %mask: vector<4xi1>) -> (vector<4xi32>, vector<4xi32>, vector<12xi32>) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %others = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  %0 = vector.maskedload %m[%i, %j], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %1 = vector.expandload %m[%i, %j], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %m[%c0, %c0], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %m[%c1, %c0], %mask, %others : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  %2 = call @contents(%m) : (memref<3x4xi32>) -> vector<12xi32>
  return %0, %1, %2 : vector<4xi32>, vector<4xi32>, vector<12xi32>
}

// WITH: 1 2 0 1 -1 1 1 1 1 | 2 0 100 2 1 1 0 1 0
func.func @gather(%i: index, %where: vector<4xi8>, %mask: vector<4xi1>) -> (vector<4xi32>, vector<12xi32>) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %c1 = arith.constant 1 : index
  %others = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  %square = vector.shape_cast %others : vector<4xi32> to vector<2x2xi32>
  %places = vector.shape_cast %where : vector<4xi8> to vector<2x2xi8>
  %wanted = vector.shape_cast %mask : vector<4xi1> to vector<2x2xi1>
  %found = vector.gather %m[%i, %c1] [%places], %wanted, %square : memref<3x4xi32>, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  %0 = vector.shape_cast %found : vector<2x2xi32> to vector<4xi32>
  vector.scatter %m[%i, %c1] [%where], %mask, %others : memref<3x4xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32>
  %1 = call @contents(%m) : (memref<3x4xi32>) -> vector<12xi32>
  return %0, %1 : vector<4xi32>, vector<12xi32>
}

// WITH: 0 0 | 1 2 | 2 3
func.func @reads(%i: index, %j: index) -> (vector<6xi32>, vector<6xi32>, vector<3xi32>, vector<6xi32>, i32) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %pad = arith.constant -1 : i32
  %tile = vector.transfer_read %m[%i, %j], %pad : memref<3x4xi32>, vector<2x3xi32>
  %turned = vector.transfer_read %m[%i, %j], %pad {permutation_map = #swap} : memref<3x4xi32>, vector<2x3xi32>
  %2 = vector.transfer_read %m[%i, %j], %pad {permutation_map = #column} : memref<3x4xi32>, vector<3xi32>
  %rows = vector.transfer_read %m[%i, %j], %pad {in_bounds = [true, false], permutation_map = #each_row} : memref<3x4xi32>, vector<2x3xi32>
  %point = vector.transfer_read %m[%i, %j], %pad : memref<3x4xi32>, vector<i32>
  %0 = vector.shape_cast %tile : vector<2x3xi32> to vector<6xi32>
  %1 = vector.shape_cast %turned : vector<2x3xi32> to vector<6xi32>
  %3 = vector.shape_cast %rows : vector<2x3xi32> to vector<6xi32>
  %4 = vector.extract %point[] : i32 from vector<i32>
  return %0, %1, %2, %3, %4 : vector<6xi32>, vector<6xi32>, vector<3xi32>, vector<6xi32>, i32
}

// A mask has its dimensions in the order that memory has them.
// WITH: 0 0 1 0 1 1 0 1 | 1 3 1 1 0 1 1 1
func.func @masked_transfers(%i: index, %j: index, %bits: vector<6xi1>) -> (vector<6xi32>, vector<6xi32>, vector<12xi32>) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %pad = arith.constant -1 : i32
  %tall = vector.shape_cast %bits : vector<6xi1> to vector<3x2xi1>
  %wide = vector.shape_cast %bits : vector<6xi1> to vector<2x3xi1>
  %turned = vector.transfer_read %m[%i, %j], %pad, %tall {permutation_map = #swap} : memref<3x4xi32>, vector<2x3xi32>
  %tile = vector.mask %wide { vector.transfer_read %m[%i, %j], %pad : memref<3x4xi32>, vector<2x3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
  %new = arith.constant dense<[[21, 22, 23], [24, 25, 26]]> : vector<2x3xi32>
  vector.mask %tall { vector.transfer_write %new, %m[%i, %j] {permutation_map = #swap} : vector<2x3xi32>, memref<3x4xi32> } : vector<3x2xi1>
  %0 = vector.shape_cast %turned : vector<2x3xi32> to vector<6xi32>
  %1 = vector.shape_cast %tile : vector<2x3xi32> to vector<6xi32>
  %2 = call @contents(%m) : (memref<3x4xi32>) -> vector<12xi32>
  return %0, %1, %2 : vector<6xi32>, vector<6xi32>, vector<12xi32>
}

// WITH: 1 2 3 4 5 6 7 8 9 10 11 12
func.func @rotation(%a: vector<12xi32>) -> vector<12xi32> {
  %m = memref.alloca() : memref<3x2x2xi32>
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %box = vector.shape_cast %a : vector<12xi32> to vector<2x3x2xi32>
  vector.transfer_write %box, %m[%c0, %c0, %c0] {permutation_map = #rotate} : vector<2x3x2xi32>, memref<3x2x2xi32>
  %all = vector.transfer_read %m[%c0, %c0, %c0], %pad : memref<3x2x2xi32>, vector<3x2x2xi32>
  %0 = vector.shape_cast %all : vector<3x2x2xi32> to vector<12xi32>
  return %0 : vector<12xi32>
}

// WITH: 0 | 1
func.func @strided(%i: index) -> (vector<3xi32>, vector<12xi32>) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %odd = memref.subview %m[1, 1] [2, 2] [1, 2] : memref<3x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 5>>
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %0 = vector.transfer_read %odd[%c0, %i], %pad : memref<2x2xi32, strided<[4, 2], offset: 5>>, vector<3xi32>
  vector.transfer_write %0, %odd[%i, %c0] : vector<3xi32>, memref<2x2xi32, strided<[4, 2], offset: 5>>
  %1 = call @contents(%m) : (memref<3x4xi32>) -> vector<12xi32>
  return %0, %1 : vector<3xi32>, vector<12xi32>
}

func.func private @flags_by_hand(%a: vector<4xi1>) -> (i1, vector<2xi1>) {
  %0 = vector.extract %a[2] : i1 from vector<4xi1>
  %1 = vector.shuffle %a, %a [1, 2] : vector<4xi1>, vector<4xi1>
  return %0, %1 : i1, vector<2xi1>
}

// Each lane is an element of the memref, although a vector's are packed.
// AS: flags_by_hand
func.func @flags(%a: vector<4xi1>) -> (i1, vector<2xi1>) {
  %m = memref.alloca() : memref<4xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  vector.store %a, %m[%c0] : memref<4xi1>, vector<4xi1>
  %0 = memref.load %m[%c2] : memref<4xi1>
  %1 = vector.load %m[%c1] : memref<4xi1>, vector<2xi1>
  return %0, %1 : i1, vector<2xi1>
}

// An element of rank 2 lies in memory as its rows, which are padded.
func.func private @elements_of_rank_2(%a: vector<6xi32>, %i: index) -> (vector<6xi32>, vector<6xi32>) {
  %m = memref.alloca() : memref<2xvector<2x3xi32>>
  %c0 = arith.constant 0 : index
  %grid = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %doubled = arith.addi %grid, %grid : vector<2x3xi32>
  memref.store %grid, %m[%i] : memref<2xvector<2x3xi32>>
  memref.store %doubled, %m[%c0] : memref<2xvector<2x3xi32>>
  %first = memref.load %m[%c0] : memref<2xvector<2x3xi32>>
  %second = memref.load %m[%i] : memref<2xvector<2x3xi32>>
  %0 = vector.shape_cast %first : vector<2x3xi32> to vector<6xi32>
  %1 = vector.shape_cast %second : vector<2x3xi32> to vector<6xi32>
  return %0, %1 : vector<6xi32>, vector<6xi32>
}

// WITH: 1 2 3 4 5 6 1
// AS: elements_of_rank_2
func.func @vector_elements(%a: vector<6xi32>, %i: index) -> (vector<6xi32>, vector<6xi32>) {
  %m = memref.alloca() : memref<2xvector<2x3xi32>>
  %grid = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %doubled = arith.addi %grid, %grid : vector<2x3xi32>
  vector.transfer_write %grid, %m[%i] : vector<2x3xi32>, memref<2xvector<2x3xi32>>
  %both = vector.transfer_read %m[%i], %doubled : memref<2xvector<2x3xi32>>, vector<2x2x3xi32>
  %padding = vector.extract %both[1] : vector<2x3xi32> from vector<2x2x3xi32>
  %second = memref.load %m[%i] : memref<2xvector<2x3xi32>>
  %0 = vector.shape_cast %padding : vector<2x3xi32> to vector<6xi32>
  %1 = vector.shape_cast %second : vector<2x3xi32> to vector<6xi32>
  return %0, %1 : vector<6xi32>, vector<6xi32>
}

// What MLIR cannot lower: tiles, passthru values, and memrefs of vectors in transfers.
func.func private @beyond_mlir(%mask: vector<2xi1>) -> (vector<12xi32>, vector<2xi32>, vector<2xi32>, vector<8xi32>) {
  %0 = arith.constant dense<[6, 7, 8, 4, 10, 11, 12, 8, 9, 10, 11, 12]> : vector<12xi32>
  %1 = arith.constant dense<[-3, 11]> : vector<2xi32>
  %2 = arith.constant dense<[-3, 11]> : vector<2xi32>
  %3 = arith.constant dense<[9, 10, 11, 12, -5, -5, -5, -5]> : vector<8xi32>
  return %0, %1, %2, %3 : vector<12xi32>, vector<2xi32>, vector<2xi32>, vector<8xi32>
}

// WITH: 0 1
// AS: beyond_mlir
func.func @tiles(%mask: vector<2xi1>) -> (vector<12xi32>, vector<2xi32>, vector<2xi32>, vector<8xi32>) {
  %m = memref.alloca() : memref<3x4xi32>
  call @fill(%m) : (memref<3x4xi32>) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %tile = vector.load %m[%c1, %c1] : memref<3x4xi32>, vector<2x3xi32>
  vector.store %tile, %m[%c0, %c0] : memref<3x4xi32>, vector<2x3xi32>
  %0 = call @contents(%m) : (memref<3x4xi32>) -> vector<12xi32>
  %others = arith.constant dense<[-3, -4]> : vector<2xi32>
  %1 = vector.mask %mask, %others { vector.transfer_read %m[%c1, %c0], %pad : memref<3x4xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  %2 = vector.mask %mask, %others { vector.yield %1 : vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  %rows = vector.type_cast %m : memref<3x4xi32> to memref<3xvector<4xi32>>
  %empty = arith.constant dense<-5> : vector<4xi32>
  %last = vector.transfer_read %rows[%c2], %empty : memref<3xvector<4xi32>>, vector<2x4xi32>
  %3 = vector.shape_cast %last : vector<2x4xi32> to vector<8xi32>
  return %0, %1, %2, %3 : vector<12xi32>, vector<2xi32>, vector<2xi32>, vector<8xi32>
}
