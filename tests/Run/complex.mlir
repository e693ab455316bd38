// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s

func.func @main() -> (f32, complex<f32>, complex<f32>, complex<f32>, i1) {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %two = arith.constant 2 : i32
  // CHECK: result 0: f32 = 5
  %length = complex.abs %z : complex<f32>
  // CHECK: result 1: complex<f32> = (3-4j)
  %mirrored = complex.conj %z : complex<f32>
  // CHECK: result 2: complex<f32> = (2+1j)
  %root = complex.sqrt %z : complex<f32>
  // CHECK: result 3: complex<f32> = (-7+24j)
  %square = complex.powi %z, %two : complex<f32>, i32
  // CHECK: result 4: i1 = true
  %differs = complex.neq %z, %mirrored : complex<f32>
  return %length, %mirrored, %root, %square, %differs
      : f32, complex<f32>, complex<f32>, complex<f32>, i1
}
