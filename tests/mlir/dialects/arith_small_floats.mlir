// Conversions of floats of 8 bits and fewer, and those with a rounding mode.
// RUN: mlir-values %s %t
// RUN: mlir-forms %s

// LOWER: --arith-expand=include-f8e8m0=true --arith-expand=include-f4e2m1=true
// WITH: 0 1 | 3 4 | 7 0.3 | 10 100 | 15 2
func.func @scaled_up(%code: i4, %scale: f32) -> (f32, f32) {
  %small = arith.bitcast %code : i4 to f4E2M1FN
  %power = arith.truncf %scale : f32 to f8E8M0FNU
  %0 = arith.scaling_extf %small, %power : f4E2M1FN, f8E8M0FNU to f32
  %1 = arith.scaling_extf %small, %scale : f4E2M1FN, f32 to f32
  return %0, %1 : f32, f32
}

// WITH: 12 4 | -3 1 | 0.25 0.5 | 1000 2
func.func @scaled_down(%value: f32, %scale: f32) -> i4 {
  %small = arith.scaling_truncf %value, %scale : f32, f32 to f4E2M1FN
  %code = arith.bitcast %small : f4E2M1FN to i4
  return %code : i4
}

// MLIR lowers neither of these, but an f8E5M2 is the high byte of an f16.
// WITH: 0 | 1 | 0x3C | 0xC5 | 0x7B | 0x7C
// AS: from_high_byte
func.func @from_f8(%code: i8) -> (f32, i8) {
  %small = arith.bitcast %code : i8 to f8E5M2
  %wide = arith.extf %small : f8E5M2 to f32
  %again = arith.truncf %wide : f32 to f8E5M2
  %bits = arith.bitcast %again : f8E5M2 to i8
  return %wide, %bits : f32, i8
}

func.func private @from_high_byte(%code: i8) -> (f32, i8) {
  %eight = arith.constant 8 : i16
  %low = arith.extui %code : i8 to i16
  %high = arith.shli %low, %eight : i16
  %half = arith.bitcast %high : i16 to f16
  %wide = arith.extf %half : f16 to f32
  return %wide, %code : f32, i8
}

// WITH: 1.0001
// AS: around_one
func.func @rounded(%a: f32) -> (f16, f16, f16, f16) {
  %b = arith.negf %a : f32
  %0 = arith.truncf %a upward : f32 to f16
  %1 = arith.truncf %b downward : f32 to f16
  %2 = arith.truncf %b toward_zero : f32 to f16
  %3 = arith.truncf %a to_nearest_even fastmath<nnan> : f32 to f16
  return %0, %1, %2, %3 : f16, f16, f16, f16
}

func.func private @around_one(%a: f32) -> (f16, f16, f16, f16) {
  %0 = arith.constant 0x3C01 : f16
  %1 = arith.constant 0xBC01 : f16
  %2 = arith.constant -1.0 : f16
  %3 = arith.constant 1.0 : f16
  return %0, %1, %2, %3 : f16, f16, f16, f16
}
