// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @parts(
// CHECK-NEXT: %cst = arith.constant 5.000000e+00 : f32
// CHECK-NEXT: %0 = arith.negf %arg1 : f32
// CHECK-NEXT: return %cst, %arg0, %0 : f32, f32, f32
func.func @parts(%x: f32, %y: f32) -> (f32, f32, f32) {
  %known = complex.constant [4.0 : f32, 5.0 : f32] : complex<f32>
  %z = complex.create %x, %y : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %0 = complex.im %known : complex<f32>
  %1 = complex.re %z : complex<f32>
  %2 = complex.im %negated : complex<f32>
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: func.func @identities(
// CHECK-NEXT: return %arg0 : complex<f64>
func.func @identities(%z: complex<f64>, %w: complex<f64>) -> complex<f64> {
  %one = complex.constant [1.0, 0.0] : complex<f64>
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  %0 = complex.create %re, %im : complex<f64>
  %1 = complex.mul %0, %one : complex<f64>
  %2 = complex.sub %1, %w fastmath<reassoc> : complex<f64>
  %3 = complex.add %w, %2 fastmath<reassoc> : complex<f64>
  return %3 : complex<f64>
}

// CHECK-LABEL: func.func @conjugates_and_bitcasts(
// CHECK-NEXT: %0 = arith.bitcast %arg1 : i64 to f64
// CHECK-NEXT: %1 = complex.bitcast %arg0 : complex<f32> to i64
// CHECK-NEXT: return %arg0, %arg1, %0, %1
func.func @conjugates_and_bitcasts(%z: complex<f32>, %bits: i64) -> (complex<f32>, i64, f64, i64) {
  %0 = complex.conj %z : complex<f32>
  %1 = complex.conj %0 : complex<f32>
  %same = complex.bitcast %1 : complex<f32> to complex<f32>
  %w = complex.bitcast %bits : i64 to complex<f32>
  %back = complex.bitcast %w : complex<f32> to i64
  %float = complex.bitcast %w : complex<f32> to f64
  %2 = complex.bitcast %z : complex<f32> to f64
  %integer = arith.bitcast %2 : f64 to i64
  return %same, %back, %float, %integer : complex<f32>, i64, f64, i64
}
