// Reductions, scans and products give the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s
// LOWER: --lower-vector-multi-reduction --lower-vector-mask

// WITH: 3 -7 11 5 9 13 | 7 15 23 31 39 -1
func.func @integers(%a: vector<5xi32>, %acc: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %0 = vector.reduction <add>, %a, %acc : vector<5xi32> into i32
  %1 = vector.reduction <mul>, %a, %acc : vector<5xi32> into i32
  %2 = vector.reduction <minui>, %a, %acc : vector<5xi32> into i32
  %3 = vector.reduction <minsi>, %a, %acc : vector<5xi32> into i32
  %4 = vector.reduction <maxui>, %a, %acc : vector<5xi32> into i32
  %5 = vector.reduction <maxsi>, %a, %acc : vector<5xi32> into i32
  %6 = vector.reduction <and>, %a, %acc : vector<5xi32> into i32
  %7 = vector.reduction <or>, %a, %acc : vector<5xi32> into i32
  %8 = vector.reduction <xor>, %a, %acc : vector<5xi32> into i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// WITH: 1.5 -2 4 0.25 8 3 | 1 nan 2 3 4 -5
func.func @floats(%a: vector<5xf32>, %acc: f32) -> (f32, f32, f32, f32, f32, f32) {
  %0 = vector.reduction <add>, %a, %acc : vector<5xf32> into f32
  %1 = vector.reduction <mul>, %a, %acc : vector<5xf32> into f32
  %2 = vector.reduction <minnumf>, %a, %acc : vector<5xf32> into f32
  %3 = vector.reduction <maxnumf>, %a, %acc : vector<5xf32> into f32
  %4 = vector.reduction <minimumf>, %a, %acc : vector<5xf32> into f32
  %5 = vector.reduction <maximumf>, %a, %acc : vector<5xf32> into f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// WITH: 3 -7 11 5 9 3 | 3 -7 11 5 9 0
func.func @masked_integers(%a: vector<5xi16>, %count: index) -> (i16, i16, i16, i16, i16, i16, i16, i16, i16) {
  %mask = vector.create_mask %count : vector<5xi1>
  %0 = vector.mask %mask { vector.reduction <add>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %1 = vector.mask %mask { vector.reduction <mul>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %2 = vector.mask %mask { vector.reduction <minui>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %3 = vector.mask %mask { vector.reduction <minsi>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %4 = vector.mask %mask { vector.reduction <maxui>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %5 = vector.mask %mask { vector.reduction <maxsi>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %6 = vector.mask %mask { vector.reduction <and>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %7 = vector.mask %mask { vector.reduction <or>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  %8 = vector.mask %mask { vector.reduction <xor>, %a : vector<5xi16> into i16 } : vector<5xi1> -> i16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i16, i16, i16, i16, i16, i16, i16, i16, i16
}

// WITH: 1.5 -2 4 nan 80 3 | 1.5 -2 4 0.25 80 1
func.func @masked_floats(%a: vector<5xf32>, %count: index) -> (f32, f32, f32, f32, f32, f32) {
  %mask = vector.create_mask %count : vector<5xi1>
  %0 = vector.mask %mask { vector.reduction <add>, %a : vector<5xf32> into f32 } : vector<5xi1> -> f32
  %1 = vector.mask %mask { vector.reduction <mul>, %a : vector<5xf32> into f32 } : vector<5xi1> -> f32
  %2 = vector.mask %mask { vector.reduction <minnumf>, %a : vector<5xf32> into f32 } : vector<5xi1> -> f32
  %3 = vector.mask %mask { vector.reduction <maxnumf>, %a : vector<5xf32> into f32 } : vector<5xi1> -> f32
  %4 = vector.mask %mask { vector.reduction <minimumf>, %a : vector<5xf32> into f32 } : vector<5xi1> -> f32
  %5 = vector.mask %mask { vector.reduction <maximumf>, %a : vector<5xf32> into f32 } : vector<5xi1> -> f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// WITH: 1 2 3 4 5 6 7 8 9 10 11 12 100 200 300
func.func @dimensions(%a: vector<12xi32>, %acc: vector<3xi32>) -> (vector<3xi32>, i32, vector<4xi32>, i32) {
  %box = vector.shape_cast %a : vector<12xi32> to vector<2x3x2xi32>
  %start = vector.extract %acc[0] : i32 from vector<3xi32>
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %0 = vector.multi_reduction <add>, %box, %acc [0, 2] : vector<2x3x2xi32> to vector<3xi32>
  %1 = vector.multi_reduction <xor>, %box, %start [0, 1, 2] : vector<2x3x2xi32> to i32
  %products = vector.multi_reduction <mul>, %box, %ones [1] : vector<2x3x2xi32> to vector<2x2xi32>
  %2 = vector.shape_cast %products : vector<2x2xi32> to vector<4xi32>
  %3 = vector.reduction <add>, %a : vector<12xi32> into i32
  return %0, %1, %2, %3 : vector<3xi32>, i32, vector<4xi32>, i32
}

// WITH: 1 2 3 4 5 6 10 20 2 2 | 1 2 3 4 5 6 10 20 1 3
func.func @masked_dimensions(%a: vector<6xi32>, %acc: vector<2xi32>, %rows: index, %columns: index) -> vector<2xi32> {
  %grid = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %mask = vector.create_mask %rows, %columns : vector<2x3xi1>
  %0 = vector.mask %mask { vector.multi_reduction <add>, %grid, %acc [1] : vector<2x3xi32> to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  return %0 : vector<2xi32>
}

// What the scans of [[1, 2, 3], [4, 5, 6]] are, since mlir-opt has no pass that lowers them.
func.func private @scanned(%a: vector<6xi32>, %start: vector<3xi32>) -> (vector<6xi32>, vector<2xi32>, vector<6xi32>, vector<3xi32>) {
  %0 = arith.constant dense<[1, 3, 6, 4, 9, 15]> : vector<6xi32>
  %1 = arith.constant dense<[6, 15]> : vector<2xi32>
  %2 = arith.constant dense<[10, 20, 30, 10, 40, 90]> : vector<6xi32>
  %3 = arith.constant dense<[10, 40, 90]> : vector<3xi32>
  return %0, %1, %2, %3 : vector<6xi32>, vector<2xi32>, vector<6xi32>, vector<3xi32>
}

// WITH: 1 2 3 4 5 6 10 20 30
// AS: scanned
func.func @scan(%a: vector<6xi32>, %start: vector<3xi32>) -> (vector<6xi32>, vector<2xi32>, vector<6xi32>, vector<3xi32>) {
  %grid = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %zeros = arith.constant dense<0> : vector<2xi32>
  %sums, %1 = vector.scan <add>, %grid, %zeros {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %products, %3 = vector.scan <mul>, %grid, %start {inclusive = false, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  %0 = vector.shape_cast %sums : vector<2x3xi32> to vector<6xi32>
  %2 = vector.shape_cast %products : vector<2x3xi32> to vector<6xi32>
  return %0, %1, %2, %3 : vector<6xi32>, vector<2xi32>, vector<6xi32>, vector<3xi32>
}

// WITH: 1.5 -2 3 4 0.5 7 2
func.func @outer_products(%a: vector<2xf32>, %b: vector<3xf32>, %s: f32, %count: index) -> (vector<6xf32>, vector<6xf32>, vector<3xf32>, vector<3xf32>) {
  %plain = vector.outerproduct %a, %b : vector<2xf32>, vector<3xf32>
  %acc = vector.broadcast %b : vector<3xf32> to vector<2x3xf32>
  %largest = vector.outerproduct %a, %b, %acc {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<3xf32>
  %0 = vector.shape_cast %plain : vector<2x3xf32> to vector<6xf32>
  %1 = vector.shape_cast %largest : vector<2x3xf32> to vector<6xf32>
  %mask = vector.create_mask %count : vector<3xi1>
  %2 = vector.mask %mask { vector.outerproduct %b, %s, %b : vector<3xf32>, f32 } : vector<3xi1> -> vector<3xf32>
  %3 = vector.fma %b, %2, %b : vector<3xf32>
  return %0, %1, %2, %3 : vector<6xf32>, vector<6xf32>, vector<3xf32>, vector<3xf32>
}

#matmul = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
#batched = {indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (k, b)>, affine_map<(b, k) -> (b)>], iterator_types = ["parallel", "reduction"]}
#total = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}

// WITH: 1 2 3 4 5 6 -1 0.5 2 7 3 -4 10 20 30 40
func.func @contractions(%a: vector<6xf32>, %b: vector<6xf32>, %c: vector<4xf32>) -> (vector<4xf32>, vector<2xf32>, f32) {
  %x = vector.shape_cast %a : vector<6xf32> to vector<2x3xf32>
  %y = vector.shape_cast %b : vector<6xf32> to vector<3x2xf32>
  %z = vector.shape_cast %c : vector<4xf32> to vector<2x2xf32>
  %row = vector.extract %z[1] : vector<2xf32> from vector<2x2xf32>
  %one = vector.extract %c[0] : f32 from vector<4xf32>
  %product = vector.contract #matmul %x, %y, %z : vector<2x3xf32>, vector<3x2xf32> into vector<2x2xf32>
  %0 = vector.shape_cast %product : vector<2x2xf32> to vector<4xf32>
  %1 = vector.contract #batched %x, %y, %row : vector<2x3xf32>, vector<3x2xf32> into vector<2xf32>
  %2 = vector.contract #total %x, %y, %one : vector<2x3xf32>, vector<3x2xf32> into f32
  return %0, %1, %2 : vector<4xf32>, vector<2xf32>, f32
}

// Rows 0 and 1 of the first factor are [100, -100, 3] and [4, 5, 6]; the mask leaves out the last
// trip of the reduction, and row 1.
func.func private @promoted(%a: vector<6xi8>, %c: vector<2xi32>, %count: index) -> (vector<2xi32>, vector<2xi32>) {
  %0 = arith.constant dense<[9716, -342]> : vector<2xi32>
  %1 = arith.constant dense<[9701, 2]> : vector<2xi32>
  return %0, %1 : vector<2xi32>, vector<2xi32>
}

// WITH: 100 -100 3 4 5 6 1 2 2
// AS: promoted
func.func @promotion(%a: vector<6xi8>, %c: vector<2xi32>, %count: index) -> (vector<2xi32>, vector<2xi32>) {
  %x = vector.shape_cast %a : vector<6xi8> to vector<2x3xi8>
  %y = vector.shape_cast %a : vector<6xi8> to vector<3x2xi8>
  %c1 = arith.constant 1 : index
  %mask = vector.create_mask %c1, %count : vector<2x3xi1>
  %0 = vector.contract #batched %x, %y, %c : vector<2x3xi8>, vector<3x2xi8> into vector<2xi32>
  %1 = vector.mask %mask { vector.contract #batched %x, %y, %c : vector<2x3xi8>, vector<3x2xi8> into vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  return %0, %1 : vector<2xi32>, vector<2xi32>
}
