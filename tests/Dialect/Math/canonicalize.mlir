// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @integers(
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %c-15_i8 = arith.constant -15 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c4_i8, %c2_i8, %c7_i8, %c-15_i8, %c0_i8 : i8, i8, i8, i8, i8
func.func @integers() -> (i8, i8, i8, i8, i8) {
  %a = arith.constant 12 : i8
  %b = arith.constant -3 : i8
  %0 = math.ctlz %a : i8
  %1 = math.cttz %a : i8
  %2 = math.ctpop %b : i8
  %3 = math.ipowi %b, %a : i8
  %4 = math.ipowi %a, %b : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: func.func @rounding(
// CHECK-NEXT: %cst = arith.constant dense<[-1.000000e+00, 3.000000e+00, 4.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[-0.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: %cst_1 = arith.constant dense<[-0.000000e+00, 3.000000e+00, 4.000000e+00]> : tensor<3xf32>
// CHECK-NEXT: return %cst, %cst_0, %cst_1 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
func.func @rounding() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %a = arith.constant dense<[-0.5, 2.5, 3.5]> : tensor<3xf32>
  %0 = math.round %a : tensor<3xf32>
  %1 = math.roundeven %a : tensor<3xf32>
  %2 = math.ceil %a : tensor<3xf32>
  return %0, %1, %2 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @edges(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %cst = arith.constant 0x7FF0000000000000 : f64
// CHECK-NEXT: %cst_0 = arith.constant -1.001000e+03 : f64
// CHECK-NEXT: %cst_1 = arith.constant 0xFFF0000000000000 : f64
// CHECK-NEXT: %0 = math.sqrt %cst_0 : f64
// CHECK-NEXT: return %cst_1, %0, %cst, %true : f64, f64, f64, i1
func.func @edges() -> (f64, f64, f64, i1) {
  %zero = arith.constant 0.0 : f64
  %negative = arith.constant -1001.0 : f64
  %0 = math.log %zero : f64
  %1 = math.sqrt %negative : f64
  %2 = math.cosh %negative : f64
  %3 = math.isinf %2 : f64
  return %0, %1, %2, %3 : f64, f64, f64, i1
}

// Only what is exact folds in a format that C lacks.
// CHECK-LABEL: func.func @formats(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f16
// CHECK-NEXT: %cst_0 = arith.constant -2.000000e+00 : f16
// CHECK-NEXT: %cst_1 = arith.constant 1.41421354 : f32
// CHECK-NEXT: %0 = math.exp %cst_0 : f16
// CHECK-NEXT: return %cst_1, %0, %cst : f32, f16, f16
func.func @formats() -> (f32, f16, f16) {
  %single = arith.constant 2.0 : f32
  %half = arith.constant -2.0 : f16
  %0 = math.sqrt %single : f32
  %1 = math.exp %half : f16
  %2 = math.absf %half : f16
  return %0, %1, %2 : f32, f16, f16
}
