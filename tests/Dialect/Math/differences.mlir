// RUN: pyopt %s --canonicalize | FileCheck %s
// REQUIRES: pyopt

// mlir-opt folds this to NaN, though the compiled op gives zero.
// CHECK-LABEL: func.func @angle_of_origin(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @angle_of_origin() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}
