// RUN: pyopt %s --canonicalize | FileCheck %s
// REQUIRES: pyopt

// mlir-opt folds this to %z, but (1 - 1e30) + 1e30 is 0.
// CHECK-LABEL: func.func @rounded_difference(
// CHECK-NEXT: %0 = complex.sub %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %1 = complex.add %0, %arg1 : complex<f32>
// CHECK-NEXT: return %1 : complex<f32>
func.func @rounded_difference(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %0 = complex.sub %z, %w : complex<f32>
  %1 = complex.add %0, %w : complex<f32>
  return %1 : complex<f32>
}

// mlir-opt folds this to %z, but log(exp(7i)) is about 0.72i.
// CHECK-LABEL: func.func @principal_value(
// CHECK-NEXT: complex.exp
// CHECK-NEXT: complex.log
func.func @principal_value(%z: complex<f32>) -> complex<f32> {
  %0 = complex.exp %z : complex<f32>
  %1 = complex.log %0 : complex<f32>
  return %1 : complex<f32>
}
