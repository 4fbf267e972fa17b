// The operations that move lanes about give the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

// WITH: 1 2 3 4
func.func @broadcast(%a: vector<3xi32>, %s: i32) -> (vector<6xi32>, vector<12xi32>, vector<4xi32>, vector<2xi32>) {
  %rows = vector.broadcast %a : vector<3xi32> to vector<2x3xi32>
  %column = vector.shape_cast %a : vector<3xi32> to vector<3x1xi32>
  %stretched = vector.broadcast %column : vector<3x1xi32> to vector<2x3x2xi32>
  %all = vector.broadcast %s : i32 to vector<2x2xi32>
  %point = vector.broadcast %s : i32 to vector<i32>
  %0 = vector.shape_cast %rows : vector<2x3xi32> to vector<6xi32>
  %1 = vector.shape_cast %stretched : vector<2x3x2xi32> to vector<12xi32>
  %2 = vector.shape_cast %all : vector<2x2xi32> to vector<4xi32>
  %3 = vector.broadcast %point : vector<i32> to vector<2xi32>
  return %0, %1, %2, %3 : vector<6xi32>, vector<12xi32>, vector<4xi32>, vector<2xi32>
}

// WITH: 1 2 3 4 5 6 7 8 9 10 11 12
func.func @transpose(%a: vector<12xi16>) -> (vector<12xi16>, vector<6xi32>) {
  %box = vector.shape_cast %a : vector<12xi16> to vector<2x3x2xi16>
  %turned = vector.transpose %box, [1, 2, 0] : vector<2x3x2xi16> to vector<3x2x2xi16>
  %words = vector.bitcast %turned : vector<3x2x2xi16> to vector<3x2x1xi32>
  %0 = vector.shape_cast %turned : vector<3x2x2xi16> to vector<12xi16>
  %1 = vector.shape_cast %words : vector<3x2x1xi32> to vector<6xi32>
  return %0, %1 : vector<12xi16>, vector<6xi32>
}

// WITH: 1 2 3 4 5 6 7 8
func.func @shuffle(%a: vector<2xi32>, %b: vector<6xi32>) -> (vector<5xi32>, vector<3xi32>, vector<6xi32>) {
  %0 = vector.shuffle %a, %b [7, 0, 2, 1, 4] : vector<2xi32>, vector<6xi32>
  %1 = vector.shuffle %b, %a [7, 5, 6] : vector<6xi32>, vector<2xi32>
  %one = vector.shape_cast %a : vector<2xi32> to vector<1x2xi32>
  %three = vector.shape_cast %b : vector<6xi32> to vector<3x2xi32>
  %rows = vector.shuffle %one, %three [3, 0, 1] : vector<1x2xi32>, vector<3x2xi32>
  %2 = vector.shape_cast %rows : vector<3x2xi32> to vector<6xi32>
  return %0, %1, %2 : vector<5xi32>, vector<3xi32>, vector<6xi32>
}

// WITH: 1 2 3 4 5 6 7 8
func.func @interleave(%a: vector<4xf32>, %b: vector<4xf32>) -> (vector<8xf32>, vector<2xf32>, vector<2xf32>) {
  %x = vector.shape_cast %a : vector<4xf32> to vector<2x2xf32>
  %y = vector.shape_cast %b : vector<4xf32> to vector<2x2xf32>
  %woven = vector.interleave %x, %y : vector<2x2xf32> -> vector<2x4xf32>
  %0 = vector.shape_cast %woven : vector<2x4xf32> to vector<8xf32>
  %1, %2 = vector.deinterleave %a : vector<4xf32> -> vector<2xf32>
  return %0, %1, %2 : vector<8xf32>, vector<2xf32>, vector<2xf32>
}

// WITH: 1 2 3 4 5 6 0 | 1 2 3 4 5 6 2
func.func @positions(%a: vector<6xi32>, %i: index) -> (i32, i32, vector<3xi32>, vector<6xi32>) {
  %grid = vector.shape_cast %a : vector<6xi32> to vector<2x3xi32>
  %0 = vector.extract %grid[1, 1] : i32 from vector<2x3xi32>
  %1 = vector.extract %grid[1, %i] : i32 from vector<2x3xi32>
  %2 = vector.extract %grid[1] : vector<3xi32> from vector<2x3xi32>
  %copied = vector.insert %2, %grid[0] : vector<3xi32> into vector<2x3xi32>
  %marked = vector.insert %1, %copied[0, 1] : i32 into vector<2x3xi32>
  %moved = vector.insert %0, %marked[1, %i] : i32 into vector<2x3xi32>
  %3 = vector.shape_cast %moved : vector<2x3xi32> to vector<6xi32>
  return %0, %1, %2, %3 : i32, i32, vector<3xi32>, vector<6xi32>
}

func.func private @rows_by_choice(%a: vector<4xi32>, %i: index, %new: vector<2xi32>) -> (vector<2xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %is_first = arith.cmpi eq, %i, %c0 : index
  %first = vector.shuffle %a, %a [0, 1] : vector<4xi32>, vector<4xi32>
  %second = vector.shuffle %a, %a [2, 3] : vector<4xi32>, vector<4xi32>
  %as_first = vector.shuffle %new, %second [0, 1, 2, 3] : vector<2xi32>, vector<2xi32>
  %as_second = vector.shuffle %first, %new [0, 1, 2, 3] : vector<2xi32>, vector<2xi32>
  %0 = arith.select %is_first, %first, %second : vector<2xi32>
  %1 = arith.select %is_first, %as_first, %as_second : vector<4xi32>
  return %0, %1 : vector<2xi32>, vector<4xi32>
}

// WITH: 1 2 3 4 0 8 9 | 1 2 3 4 1 8 9
// AS: rows_by_choice
func.func @rows_at_run_time(%a: vector<4xi32>, %i: index, %new: vector<2xi32>) -> (vector<2xi32>, vector<4xi32>) {
  %grid = vector.shape_cast %a : vector<4xi32> to vector<2x2xi32>
  %0 = vector.extract %grid[%i] : vector<2xi32> from vector<2x2xi32>
  %changed = vector.insert %new, %grid[%i] : vector<2xi32> into vector<2x2xi32>
  %1 = vector.shape_cast %changed : vector<2x2xi32> to vector<4xi32>
  return %0, %1 : vector<2xi32>, vector<4xi32>
}

// WITH: 1 2 3 4 5 6 7 8 9 10 11 12 20 21
func.func @slices(%a: vector<12xi8>, %b: vector<2xi8>) -> (vector<4xi8>, vector<8xi8>, vector<12xi8>) {
  %grid = vector.shape_cast %a : vector<12xi8> to vector<3x4xi8>
  %corner = vector.extract_strided_slice %grid {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi8> to vector<2x2xi8>
  %rows = vector.extract_strided_slice %grid {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xi8> to vector<2x4xi8>
  %moved = vector.insert_strided_slice %corner, %grid {offsets = [0, 1], strides = [1, 1]} : vector<2x2xi8> into vector<3x4xi8>
  %marked = vector.insert_strided_slice %b, %moved {offsets = [2, 1], strides = [1]} : vector<2xi8> into vector<3x4xi8>
  %0 = vector.shape_cast %corner : vector<2x2xi8> to vector<4xi8>
  %1 = vector.shape_cast %rows : vector<2x4xi8> to vector<8xi8>
  %2 = vector.shape_cast %marked : vector<3x4xi8> to vector<12xi8>
  return %0, %1, %2 : vector<4xi8>, vector<8xi8>, vector<12xi8>
}

// WITH: 5 6 7
func.func @elements(%a: vector<3xi64>) -> (vector<4xi64>, vector<5xi64>, i64) {
  %each:3 = vector.to_elements %a : vector<3xi64>
  %square = vector.from_elements %each#2, %each#0, %each#1, %each#2 : vector<2x2xi64>
  %0 = vector.shape_cast %square : vector<2x2xi64> to vector<4xi64>
  %steps = vector.step : vector<5xindex>
  %1 = arith.index_cast %steps : vector<5xindex> to vector<5xi64>
  %point = vector.from_elements %each#0 : vector<i64>
  %changed = vector.insert %each#1, %point[] : i64 into vector<i64>
  %2 = vector.extract %changed[] : i64 from vector<i64>
  return %0, %1, %2 : vector<4xi64>, vector<5xi64>, i64
}

func.func private @same(%a: vector<1xi32>) -> (i32, vector<1xi32>) {
  %0 = vector.extract %a[0] : i32 from vector<1xi32>
  return %0, %a : i32, vector<1xi32>
}

// WITH: 7
// AS: same
func.func @lone_lanes(%a: vector<1xi32>) -> (i32, vector<1xi32>) {
  %0 = vector.extract %a[] : i32 from vector<1xi32>
  %1 = vector.extract %a[0] : vector<1xi32> from vector<1xi32>
  return %0, %1 : i32, vector<1xi32>
}

// WITH: 1 2 | 0 3 | 2 0 | -1 2 | 5 9
func.func @masks(%rows: index, %columns: index) -> (vector<6xi1>, vector<6xi1>, i1, vector<1xi8>) {
  %made = vector.create_mask %rows, %columns : vector<2x3xi1>
  %known = vector.constant_mask [2, 1] : vector<3x2xi1>
  %point = vector.create_mask %rows : vector<i1>
  %line = vector.create_mask %columns : vector<8xi1>
  %0 = vector.shape_cast %made : vector<2x3xi1> to vector<6xi1>
  %1 = vector.shape_cast %known : vector<3x2xi1> to vector<6xi1>
  %2 = vector.extract %point[] : i1 from vector<i1>
  %3 = vector.bitcast %line : vector<8xi1> to vector<1xi8>
  return %0, %1, %2, %3 : vector<6xi1>, vector<6xi1>, i1, vector<1xi8>
}
