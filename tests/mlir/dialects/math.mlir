// The math dialect gives the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

func.func @exact_f32(%a: f32) -> (f32, f32, f32, f32, f32, f32) {
  %0 = math.absf %a : f32
  %1 = math.ceil %a : f32
  %2 = math.floor %a : f32
  %3 = math.round %a : f32
  %4 = math.roundeven %a : f32
  %5 = math.trunc %a : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

func.func @exact_f64(%a: f64) -> (f64, f64, f64, f64, f64, f64) {
  %0 = math.absf %a : f64
  %1 = math.ceil %a : f64
  %2 = math.floor %a : f64
  %3 = math.round %a : f64
  %4 = math.roundeven %a : f64
  %5 = math.trunc %a : f64
  return %0, %1, %2, %3, %4, %5 : f64, f64, f64, f64, f64, f64
}

func.func @exact_lanes(%a: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>,
    vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %0 = math.absf %a : vector<2xf32>
  %1 = math.ceil %a : vector<2xf32>
  %2 = math.floor %a : vector<2xf32>
  %3 = math.round %a : vector<2xf32>
  %4 = math.roundeven %a : vector<2xf32>
  %5 = math.trunc %a : vector<2xf32>
  return %0, %1, %2, %3, %4, %5 : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xf32>,
    vector<2xf32>, vector<2xf32>
}

// TOLERANCE: 2e-6
func.func @functions_f32(%a: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %0 = math.sqrt %a : f32
  %1 = math.rsqrt %a : f32
  %2 = math.cbrt %a : f32
  %3 = math.exp %a : f32
  %4 = math.exp2 %a : f32
  %5 = math.expm1 %a : f32
  %6 = math.log %a : f32
  %7 = math.log2 %a : f32
  %8 = math.log10 %a : f32
  %9 = math.log1p %a : f32
  %10 = math.sin %a : f32
  %11 = math.cos %a : f32
  %12 = math.tan %a : f32
  %13 = math.asin %a : f32
  %14 = math.acos %a : f32
  %15 = math.atan %a : f32
  %16 = math.sinh %a : f32
  %17 = math.cosh %a : f32
  %18 = math.tanh %a : f32
  %19 = math.asinh %a : f32
  %20 = math.acosh %a : f32
  %21 = math.atanh %a : f32
  %22 = math.erf %a : f32
  %23 = math.erfc %a : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19,
    %20, %21, %22, %23 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// TOLERANCE: 1e-14
func.func @functions_f64(%a: f64) -> (f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64,
    f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64) {
  %0 = math.sqrt %a : f64
  %1 = math.rsqrt %a : f64
  %2 = math.cbrt %a : f64
  %3 = math.exp %a : f64
  %4 = math.exp2 %a : f64
  %5 = math.expm1 %a : f64
  %6 = math.log %a : f64
  %7 = math.log2 %a : f64
  %8 = math.log10 %a : f64
  %9 = math.log1p %a : f64
  %10 = math.sin %a : f64
  %11 = math.cos %a : f64
  %12 = math.tan %a : f64
  %13 = math.asin %a : f64
  %14 = math.acos %a : f64
  %15 = math.atan %a : f64
  %16 = math.sinh %a : f64
  %17 = math.cosh %a : f64
  %18 = math.tanh %a : f64
  %19 = math.asinh %a : f64
  %20 = math.acosh %a : f64
  %21 = math.atanh %a : f64
  %22 = math.erf %a : f64
  %23 = math.erfc %a : f64
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19,
    %20, %21, %22, %23 : f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64,
    f64, f64, f64, f64, f64, f64, f64, f64, f64
}

// TOLERANCE: 2e-3
func.func @functions_f16(%a: f16) -> (f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16,
    f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16) {
  %0 = math.sqrt %a : f16
  %1 = math.rsqrt %a : f16
  %2 = math.cbrt %a : f16
  %3 = math.exp %a : f16
  %4 = math.exp2 %a : f16
  %5 = math.expm1 %a : f16
  %6 = math.log %a : f16
  %7 = math.log2 %a : f16
  %8 = math.log10 %a : f16
  %9 = math.log1p %a : f16
  %10 = math.sin %a : f16
  %11 = math.cos %a : f16
  %12 = math.tan %a : f16
  %13 = math.asin %a : f16
  %14 = math.acos %a : f16
  %15 = math.atan %a : f16
  %16 = math.sinh %a : f16
  %17 = math.cosh %a : f16
  %18 = math.tanh %a : f16
  %19 = math.asinh %a : f16
  %20 = math.acosh %a : f16
  %21 = math.atanh %a : f16
  %22 = math.erf %a : f16
  %23 = math.erfc %a : f16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19,
    %20, %21, %22, %23 : f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16,
    f16, f16, f16, f16, f16, f16, f16, f16, f16
}

// TOLERANCE: 1e-2
func.func @narrow_lanes(%a: vector<2xbf16>) -> (vector<2xbf16>, vector<2xbf16>, vector<2xbf16>) {
  %0 = math.exp %a : vector<2xbf16>
  %1 = math.erf %a : vector<2xbf16>
  %2 = math.rsqrt %a : vector<2xbf16>
  return %0, %1, %2 : vector<2xbf16>, vector<2xbf16>, vector<2xbf16>
}

// TOLERANCE: 2e-6
func.func @of_two(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32) {
  %0 = math.atan2 %a, %b : f32
  %1 = math.powf %a, %b : f32
  %2 = math.copysign %a, %b : f32
  %3:2 = math.sincos %a : f32
  return %0, %1, %2, %3#0, %3#1 : f32, f32, f32, f32, f32
}

// WITH: 1 2 3 | 5 -2 3 | 0.5 -1 1 | 4097 4097 1e9
// AS: of_three_by_definition
func.func @of_three(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %0 = math.fma %a, %b, %c : f32
  %1 = math.clampf %a to [%b, %c] : f32
  return %0, %1 : f32, f32
}

// MLIR 22's expansion of math.clampf has the two bounds the wrong way round.
func.func private @of_three_by_definition(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %0 = math.fma %a, %b, %c : f32
  %capped = arith.minimumf %a, %c : f32
  %1 = arith.maximumf %capped, %b : f32
  return %0, %1 : f32, f32
}

// AS: classes_by_comparison
func.func @classes(%a: f32) -> (i1, i1, i1, i1) {
  %0 = math.isnan %a : f32
  %1 = math.isinf %a : f32
  %2 = math.isfinite %a : f32
  %3 = math.isnormal %a : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

func.func private @classes_by_comparison(%a: f32) -> (i1, i1, i1, i1) {
  %size = math.absf %a : f32
  %least = arith.constant 0x00800000 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %nan = arith.cmpf uno, %a, %a : f32
  %infinite = arith.cmpf oeq, %size, %infinity : f32
  %finite = arith.cmpf olt, %size, %infinity : f32
  %large = arith.cmpf oge, %size, %least : f32
  %normal = arith.andi %finite, %large : i1
  return %nan, %infinite, %finite, %normal : i1, i1, i1, i1
}

func.func @bits_8(%a: i8) -> (i8, i8, i8, i8) {
  %0 = math.absi %a : i8
  %1 = math.ctlz %a : i8
  %2 = math.cttz %a : i8
  %3 = math.ctpop %a : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @bits_64(%a: i64) -> (i64, i64, i64, i64) {
  %0 = math.absi %a : i64
  %1 = math.ctlz %a : i64
  %2 = math.cttz %a : i64
  %3 = math.ctpop %a : i64
  return %0, %1, %2, %3 : i64, i64, i64, i64
}

func.func @bits_lanes(%a: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>,
    vector<2xi32>) {
  %0 = math.absi %a : vector<2xi32>
  %1 = math.ctlz %a : vector<2xi32>
  %2 = math.cttz %a : vector<2xi32>
  %3 = math.ctpop %a : vector<2xi32>
  return %0, %1, %2, %3 : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

// WITH: 3 4 | -2 5 | 0 0 | 0 3 | 7 40 | 1 -3 | -1 -3 | -1 -4 | 2 -1 | -5 -2
func.func @integer_powers(%a: i32, %b: i32) -> (i32) {
  %0 = math.ipowi %a, %b : i32
  return %0 : i32
}

// WITH: 1.5 -2 3 5 | 0 2 0 -3 | 0 -1 -1 4000000001
// TOLERANCE: 1e-6
func.func @float_powers(%a: vector<2xf32>, %n: vector<2xi64>) -> (vector<2xf32>) {
  %0 = math.fpowi %a, %n : vector<2xf32>, vector<2xi64>
  return %0 : vector<2xf32>
}
