// The complex dialect gives the values that MLIR's own lowering gives.
// RUN: mlir-values %s %t
// RUN: mlir-values %s %t --target-env=vulkan1.3
// RUN: mlir-forms %s

func.func private @parts_f32(%z: complex<f32>) -> (f32, f32) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  return %re, %im : f32, f32
}

func.func private @parts_f64(%z: complex<f64>) -> (f64, f64) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  return %re, %im : f64, f64
}

// WITH: 1 2 | -0.5 0.25 | -3 -4 | 0 1.5 | 2 0 | -2 0 | 1e-3 -1e-4 | 25 1
// TOLERANCE: 1e-5
func.func @of_one(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %neg = complex.neg %z : complex<f32>
  %neg_:2 = call @parts_f32(%neg) : (complex<f32>) -> (f32, f32)
  %conj = complex.conj %z : complex<f32>
  %conj_:2 = call @parts_f32(%conj) : (complex<f32>) -> (f32, f32)
  %sign = complex.sign %z : complex<f32>
  %sign_:2 = call @parts_f32(%sign) : (complex<f32>) -> (f32, f32)
  %exp = complex.exp %z : complex<f32>
  %exp_:2 = call @parts_f32(%exp) : (complex<f32>) -> (f32, f32)
  %expm1 = complex.expm1 %z : complex<f32>
  %expm1_:2 = call @parts_f32(%expm1) : (complex<f32>) -> (f32, f32)
  %log = complex.log %z : complex<f32>
  %log_:2 = call @parts_f32(%log) : (complex<f32>) -> (f32, f32)
  %log1p = complex.log1p %z : complex<f32>
  %log1p_:2 = call @parts_f32(%log1p) : (complex<f32>) -> (f32, f32)
  %sqrt = complex.sqrt %z : complex<f32>
  %sqrt_:2 = call @parts_f32(%sqrt) : (complex<f32>) -> (f32, f32)
  %rsqrt = complex.rsqrt %z : complex<f32>
  %rsqrt_:2 = call @parts_f32(%rsqrt) : (complex<f32>) -> (f32, f32)
  %sin = complex.sin %z : complex<f32>
  %sin_:2 = call @parts_f32(%sin) : (complex<f32>) -> (f32, f32)
  %cos = complex.cos %z : complex<f32>
  %cos_:2 = call @parts_f32(%cos) : (complex<f32>) -> (f32, f32)
  %tan = complex.tan %z : complex<f32>
  %tan_:2 = call @parts_f32(%tan) : (complex<f32>) -> (f32, f32)
  %tanh = complex.tanh %z : complex<f32>
  %tanh_:2 = call @parts_f32(%tanh) : (complex<f32>) -> (f32, f32)
  return %neg_#0, %neg_#1, %conj_#0, %conj_#1, %sign_#0, %sign_#1, %exp_#0, %exp_#1, %expm1_#0,
    %expm1_#1, %log_#0, %log_#1, %log1p_#0, %log1p_#1, %sqrt_#0, %sqrt_#1, %rsqrt_#0, %rsqrt_#1,
    %sin_#0, %sin_#1, %cos_#0, %cos_#1, %tan_#0, %tan_#1, %tanh_#0, %tanh_#1 : f32, f32, f32, f32,
    f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32, f32
}

// WITH: 1 2 | -0.5 0.25 | -3 -4 | 0 1.5 | 2 0 | -2 0 | 1e-3 -1e-4 | 25 1
// TOLERANCE: 1e-13
func.func @of_one_f64(%a: f64, %b: f64) -> (f64, f64, f64, f64, f64, f64, f64, f64) {
  %z = complex.create %a, %b : complex<f64>
  %exp = complex.exp %z : complex<f64>
  %exp_:2 = call @parts_f64(%exp) : (complex<f64>) -> (f64, f64)
  %log1p = complex.log1p %z : complex<f64>
  %log1p_:2 = call @parts_f64(%log1p) : (complex<f64>) -> (f64, f64)
  %sqrt = complex.sqrt %z : complex<f64>
  %sqrt_:2 = call @parts_f64(%sqrt) : (complex<f64>) -> (f64, f64)
  %tanh = complex.tanh %z : complex<f64>
  %tanh_:2 = call @parts_f64(%tanh) : (complex<f64>) -> (f64, f64)
  return %exp_#0, %exp_#1, %log1p_#0, %log1p_#1, %sqrt_#0, %sqrt_#1, %tanh_#0, %tanh_#1 : f64, f64,
    f64, f64, f64, f64, f64, f64
}

// WITH: 0 0
func.func @at_zero(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %sign_:2 = call @parts_f32(%sign) : (complex<f32>) -> (f32, f32)
  %exp = complex.exp %z : complex<f32>
  %exp_:2 = call @parts_f32(%exp) : (complex<f32>) -> (f32, f32)
  %expm1 = complex.expm1 %z : complex<f32>
  %expm1_:2 = call @parts_f32(%expm1) : (complex<f32>) -> (f32, f32)
  %log1p = complex.log1p %z : complex<f32>
  %log1p_:2 = call @parts_f32(%log1p) : (complex<f32>) -> (f32, f32)
  %sqrt = complex.sqrt %z : complex<f32>
  %sqrt_:2 = call @parts_f32(%sqrt) : (complex<f32>) -> (f32, f32)
  %sin = complex.sin %z : complex<f32>
  %sin_:2 = call @parts_f32(%sin) : (complex<f32>) -> (f32, f32)
  %tanh = complex.tanh %z : complex<f32>
  %tanh_:2 = call @parts_f32(%tanh) : (complex<f32>) -> (f32, f32)
  return %sign_#0, %sign_#1, %exp_#0, %exp_#1, %expm1_#0, %expm1_#1, %log1p_#0, %log1p_#1, %sqrt_#0,
    %sqrt_#1, %sin_#0, %sin_#1, %tanh_#0, %tanh_#1 : f32, f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32, f32, f32, f32
}

// WITH: 1 2 3 -1 | -0.5 0.25 0.5 2 | 2 0 3 0 | 3 1 0.125 -0.5
// TOLERANCE: 1e-5
func.func @of_two(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32,
    f32, f32, f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %w = complex.create %c, %d : complex<f32>
  %add = complex.add %z, %w : complex<f32>
  %add_:2 = call @parts_f32(%add) : (complex<f32>) -> (f32, f32)
  %sub = complex.sub %z, %w : complex<f32>
  %sub_:2 = call @parts_f32(%sub) : (complex<f32>) -> (f32, f32)
  %mul = complex.mul %z, %w : complex<f32>
  %mul_:2 = call @parts_f32(%mul) : (complex<f32>) -> (f32, f32)
  %div = complex.div %z, %w : complex<f32>
  %div_:2 = call @parts_f32(%div) : (complex<f32>) -> (f32, f32)
  %pow = complex.pow %z, %w : complex<f32>
  %pow_:2 = call @parts_f32(%pow) : (complex<f32>) -> (f32, f32)
  %atan2 = complex.atan2 %z, %w : complex<f32>
  %atan2_:2 = call @parts_f32(%atan2) : (complex<f32>) -> (f32, f32)
  return %add_#0, %add_#1, %sub_#0, %sub_#1, %mul_#0, %mul_#1, %div_#0, %div_#1, %pow_#0, %pow_#1,
    %atan2_#0, %atan2_#1 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// WITH: 1e30 1e30 2e30 1e30 | 1 1 0 0 | inf 1 2 1 | 1 2 inf inf | inf inf 1 2 | 0 0 0 0
// TOLERANCE: 1e-6
func.func @hard_quotients(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %w = complex.create %c, %d : complex<f32>
  %div = complex.div %z, %w : complex<f32>
  %div_:2 = call @parts_f32(%div) : (complex<f32>) -> (f32, f32)
  return %div_#0, %div_#1 : f32, f32
}

// WITH: 0 0 2 0 | 0 0 0 0 | 5 1 0 0
func.func @powers_of_zero(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %w = complex.create %c, %d : complex<f32>
  %pow = complex.pow %z, %w : complex<f32>
  %pow_:2 = call @parts_f32(%pow) : (complex<f32>) -> (f32, f32)
  return %pow_#0, %pow_#1 : f32, f32
}

// WITH: 1 2 3 | -3 -4 -2 | 3e20 4e20 1
// TOLERANCE: 1e-5
func.func @others(%a: f32, %b: f32, %n: i32) -> (f32, f32, i1, i1, f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %known = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %abs = complex.abs %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %eq = complex.eq %z, %known : complex<f32>
  %neq = complex.neq %z, %known : complex<f32>
  %power = complex.powi %z, %n : complex<f32>, i32
  %parts:2 = call @parts_f32(%power) : (complex<f32>) -> (f32, f32)
  return %abs, %angle, %eq, %neq, %parts#0, %parts#1 : f32, f32, i1, i1, f32, f32
}

// WITH: 0x400000003F800000
// AS: conjugate_bits
func.func @through_bits(%bits: i64) -> i64 {
  %z = complex.bitcast %bits : i64 to complex<f32>
  %conjugate = complex.conj %z : complex<f32>
  %result = complex.bitcast %conjugate : complex<f32> to i64
  return %result : i64
}

func.func private @conjugate_bits(%bits: i64) -> i64 {
  %sign = arith.constant 0x8000000000000000 : i64
  %result = arith.xori %bits, %sign : i64
  return %result : i64
}
