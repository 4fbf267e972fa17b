// The arith dialect gives the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

func.func @integers_1(%a: i1, %b: i1) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %0 = arith.addi %a, %b : i1
  %1 = arith.subi %a, %b : i1
  %2 = arith.muli %a, %b : i1
  %3 = arith.andi %a, %b : i1
  %4 = arith.ori %a, %b : i1
  %5 = arith.xori %a, %b : i1
  %6 = arith.minsi %a, %b : i1
  %7 = arith.minui %a, %b : i1
  %8 = arith.maxsi %a, %b : i1
  %9 = arith.maxui %a, %b : i1
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @integers_32(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %a, %b : i32
  %3 = arith.andi %a, %b : i32
  %4 = arith.ori %a, %b : i32
  %5 = arith.xori %a, %b : i32
  %6 = arith.minsi %a, %b : i32
  %7 = arith.minui %a, %b : i32
  %8 = arith.maxsi %a, %b : i32
  %9 = arith.maxui %a, %b : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @integers_index(%a: index, %b: index) -> (index, index, index, index, index, index, index,
    index, index, index) {
  %0 = arith.addi %a, %b : index
  %1 = arith.subi %a, %b : index
  %2 = arith.muli %a, %b : index
  %3 = arith.andi %a, %b : index
  %4 = arith.ori %a, %b : index
  %5 = arith.xori %a, %b : index
  %6 = arith.minsi %a, %b : index
  %7 = arith.minui %a, %b : index
  %8 = arith.maxsi %a, %b : index
  %9 = arith.maxui %a, %b : index
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : index, index, index, index, index, index, index,
    index, index, index
}

func.func @integers_lanes(%a: vector<3xi8>, %b: vector<3xi8>) -> (vector<3xi8>, vector<3xi8>,
    vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>,
    vector<3xi8>, vector<3xi8>) {
  %0 = arith.addi %a, %b : vector<3xi8>
  %1 = arith.subi %a, %b : vector<3xi8>
  %2 = arith.muli %a, %b : vector<3xi8>
  %3 = arith.andi %a, %b : vector<3xi8>
  %4 = arith.ori %a, %b : vector<3xi8>
  %5 = arith.xori %a, %b : vector<3xi8>
  %6 = arith.minsi %a, %b : vector<3xi8>
  %7 = arith.minui %a, %b : vector<3xi8>
  %8 = arith.maxsi %a, %b : vector<3xi8>
  %9 = arith.maxui %a, %b : vector<3xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : vector<3xi8>, vector<3xi8>, vector<3xi8>,
    vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

// WITH: 7 2 | -7 2 | 7 -2 | -7 -2 | 6 3 | -6 3 | 0 5 | 0 -5 | 1 -7 | 127 1 | -128 3 | -128 -128
func.func @divisions_i8(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.divui %a, %b : i8
  %2 = arith.remsi %a, %b : i8
  %3 = arith.remui %a, %b : i8
  %4 = arith.floordivsi %a, %b : i8
  %5 = arith.ceildivsi %a, %b : i8
  %6 = arith.ceildivui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// WITH: 7 2 | -7 2 | 7 -2 | -7 -2 | 6 3 | -6 3 | 0 5 | 0 -5 | 1 -7 | 127 1 | -128 3 | -128 -128
func.func @divisions_i32(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32, i32) {
  %0 = arith.divsi %a, %b : i32
  %1 = arith.divui %a, %b : i32
  %2 = arith.remsi %a, %b : i32
  %3 = arith.remui %a, %b : i32
  %4 = arith.floordivsi %a, %b : i32
  %5 = arith.ceildivsi %a, %b : i32
  %6 = arith.ceildivui %a, %b : i32
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32, i32, i32
}

// WITH: 7 2 | -7 2 | 7 -2 | -7 -2 | 6 3 | -6 3 | 0 5 | 0 -5 | 1 -7 | 127 1 | -128 3 | -128 -128
func.func @divisions_index(%a: index, %b: index) -> (index, index, index, index, index, index,
    index) {
  %0 = arith.divsi %a, %b : index
  %1 = arith.divui %a, %b : index
  %2 = arith.remsi %a, %b : index
  %3 = arith.remui %a, %b : index
  %4 = arith.floordivsi %a, %b : index
  %5 = arith.ceildivsi %a, %b : index
  %6 = arith.ceildivui %a, %b : index
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

// WITH: -5 0 | -5 3 | 1234 15
func.func @shifts(%a: i16, %b: i16) -> (i16, i16, i16) {
  %0 = arith.shli %a, %b : i16
  %1 = arith.shrsi %a, %b : i16
  %2 = arith.shrui %a, %b : i16
  return %0, %1, %2 : i16, i16, i16
}

// WITH: 12 4
func.func @flags(%a: i32, %b: i32) -> (i32, i32, i8) {
  %0 = arith.addi %a, %b overflow<nsw, nuw> : i32
  %1 = arith.divsi %a, %b exact : i32
  %2 = arith.trunci %a overflow<nsw> : i32 to i8
  return %0, %1, %2 : i32, i32, i8
}

func.func @extended_i8(%a: i8, %b: i8) -> (i8, i1, i8, i8, i8, i8) {
  %0:2 = arith.addui_extended %a, %b : i8, i1
  %1:2 = arith.mulsi_extended %a, %b : i8
  %2:2 = arith.mului_extended %a, %b : i8
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i8, i1, i8, i8, i8, i8
}

func.func @extended_i64(%a: i64, %b: i64) -> (i64, i1, i64, i64, i64, i64) {
  %0:2 = arith.addui_extended %a, %b : i64, i1
  %1:2 = arith.mulsi_extended %a, %b : i64
  %2:2 = arith.mului_extended %a, %b : i64
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i64, i1, i64, i64, i64, i64
}

func.func @integer_comparisons(%a: i32, %b: i32) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %0 = arith.cmpi eq, %a, %b : i32
  %1 = arith.cmpi ne, %a, %b : i32
  %2 = arith.cmpi slt, %a, %b : i32
  %3 = arith.cmpi sle, %a, %b : i32
  %4 = arith.cmpi sgt, %a, %b : i32
  %5 = arith.cmpi sge, %a, %b : i32
  %6 = arith.cmpi ult, %a, %b : i32
  %7 = arith.cmpi ule, %a, %b : i32
  %8 = arith.cmpi ugt, %a, %b : i32
  %9 = arith.cmpi uge, %a, %b : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @float_comparisons(%a: f32, %b: f32) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1,
    i1, i1, i1, i1) {
  %0 = arith.cmpf false, %a, %b : f32
  %1 = arith.cmpf oeq, %a, %b : f32
  %2 = arith.cmpf ogt, %a, %b : f32
  %3 = arith.cmpf oge, %a, %b : f32
  %4 = arith.cmpf olt, %a, %b : f32
  %5 = arith.cmpf ole, %a, %b : f32
  %6 = arith.cmpf one, %a, %b : f32
  %7 = arith.cmpf ord, %a, %b : f32
  %8 = arith.cmpf ueq, %a, %b : f32
  %9 = arith.cmpf ugt, %a, %b : f32
  %10 = arith.cmpf uge, %a, %b : f32
  %11 = arith.cmpf ult, %a, %b : f32
  %12 = arith.cmpf ule, %a, %b : f32
  %13 = arith.cmpf une, %a, %b : f32
  %14 = arith.cmpf uno, %a, %b : f32
  %15 = arith.cmpf true, %a, %b : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15 : i1, i1, i1, i1, i1,
    i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @floats_f16(%a: f16, %b: f16) -> (f16, f16, f16, f16, f16, f16) {
  %0 = arith.addf %a, %b : f16
  %1 = arith.subf %a, %b : f16
  %2 = arith.mulf %a, %b : f16
  %3 = arith.minimumf %a, %b : f16
  %4 = arith.maximumf %a, %b : f16
  %5 = arith.negf %a : f16
  return %0, %1, %2, %3, %4, %5 : f16, f16, f16, f16, f16, f16
}

func.func @floats_bf16(%a: bf16, %b: bf16) -> (bf16, bf16, bf16, bf16, bf16, bf16) {
  %0 = arith.addf %a, %b : bf16
  %1 = arith.subf %a, %b : bf16
  %2 = arith.mulf %a, %b : bf16
  %3 = arith.minimumf %a, %b : bf16
  %4 = arith.maximumf %a, %b : bf16
  %5 = arith.negf %a : bf16
  return %0, %1, %2, %3, %4, %5 : bf16, bf16, bf16, bf16, bf16, bf16
}

func.func @floats_f32(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32) {
  %0 = arith.addf %a, %b : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.mulf %a, %b : f32
  %3 = arith.minimumf %a, %b : f32
  %4 = arith.maximumf %a, %b : f32
  %5 = arith.negf %a : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

func.func @floats_f64(%a: f64, %b: f64) -> (f64, f64, f64, f64, f64, f64) {
  %0 = arith.addf %a, %b : f64
  %1 = arith.subf %a, %b : f64
  %2 = arith.mulf %a, %b : f64
  %3 = arith.minimumf %a, %b : f64
  %4 = arith.maximumf %a, %b : f64
  %5 = arith.negf %a : f64
  return %0, %1, %2, %3, %4, %5 : f64, f64, f64, f64, f64, f64
}

// TOLERANCE: 1e-6
func.func @quotients(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32) {
  %0 = arith.divf %a, %b : f32
  %1 = arith.remf %a, %b : f32
  %2 = arith.minnumf %a, %b : f32
  %3 = arith.maxnumf %a, %b : f32
  %4 = arith.mulf %a, %b fastmath<reassoc,contract> : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

func.func @integer_casts(%a: i16, %i: index) -> (i64, i32, i1, index, index, i8, f32, f64, f16) {
  %0 = arith.extsi %a : i16 to i64
  %1 = arith.extui %a : i16 to i32
  %2 = arith.trunci %a : i16 to i1
  %3 = arith.index_cast %a : i16 to index
  %4 = arith.index_castui %a : i16 to index
  %5 = arith.index_cast %i : index to i8
  %6 = arith.sitofp %a : i16 to f32
  %7 = arith.uitofp %a : i16 to f64
  %8 = arith.bitcast %a : i16 to f16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i64, i32, i1, index, index, i8, f32, f64, f16
}

func.func @float_casts(%a: f32) -> (f64, f16, bf16) {
  %0 = arith.extf %a : f32 to f64
  %1 = arith.truncf %a : f32 to f16
  %2 = arith.truncf %a : f32 to bf16
  return %0, %1, %2 : f64, f16, bf16
}

// WITH: 0.9 | 2.5 | 127.9
func.func @to_integers(%a: f32) -> (i8, i64) {
  %0 = arith.fptosi %a : f32 to i8
  %1 = arith.fptoui %a : f32 to i64
  return %0, %1 : i8, i64
}

func.func @choices(%c: i1, %m: vector<2xi1>, %a: vector<2xf32>, %b: vector<2xf32>) ->
    (vector<2xf32>, vector<2xf32>) {
  %0 = arith.select %c, %a, %b : vector<2xf32>
  %1 = arith.select %m, %a, %b : vector<2xi1>, vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

func.func @constants() -> (i1, i8, index, f32, vector<2xbf16>, vector<3xi16>) {
  %0 = arith.constant true
  %1 = arith.constant -3 : i8
  %2 = arith.constant 0xFFFFFFFFF : index
  %3 = arith.constant 0x7F800000 : f32
  %4 = arith.constant dense<[1.5, -2.0]> : vector<2xbf16>
  %5 = arith.constant dense<7> : vector<3xi16>
  return %0, %1, %2, %3, %4, %5 : i1, i8, index, f32, vector<2xbf16>, vector<3xi16>
}
