// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @wrapping(
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %c16_i8 = arith.constant 16 : i8
// CHECK-NEXT: %c-2 = arith.constant -2 : index
// CHECK-NEXT: return %c-56_i8, %c16_i8, %c-2 : i8, i8, index
func.func @wrapping() -> (i8, i8, index) {
  %a = arith.constant 100 : i8
  %n = arith.constant 9223372036854775807 : index
  %0 = arith.addi %a, %a : i8
  %1 = arith.muli %a, %a : i8
  %2 = arith.addi %n, %n : index
  return %0, %1, %2 : i8, i8, index
}

// Each division rounds -23 / 5 in its own way.
// CHECK-LABEL: func.func @division(
// CHECK-NEXT: %c-4_i8 = arith.constant -4 : i8
// CHECK-NEXT: %c-5_i8 = arith.constant -5 : i8
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %c46_i8 = arith.constant 46 : i8
// CHECK-NEXT: %c47_i8 = arith.constant 47 : i8
// CHECK-NEXT: return %c-4_i8, %c-5_i8, %c-4_i8, %c-3_i8, %c46_i8, %c47_i8 : i8, i8, i8, i8, i8, i8
func.func @division() -> (i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -23 : i8
  %b = arith.constant 5 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.ceildivsi %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.divui %a, %b : i8
  %5 = arith.ceildivui %a, %b : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: func.func @undefined_results_stay(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %cst = arith.constant 3.000000e+02 : f32
// CHECK-NEXT: %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: %1 = arith.remui %c-128_i8, %c0_i8 : i8
// CHECK-NEXT: %2 = arith.shli %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: %3 = arith.fptoui %cst : f32 to i8
// CHECK-NEXT: return %0, %1, %2, %3 : i8, i8, i8, i8
func.func @undefined_results_stay() -> (i8, i8, i8, i8) {
  %lowest = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %big = arith.constant 300.0 : f32
  %0 = arith.divsi %lowest, %minus_one : i8
  %1 = arith.remui %lowest, %zero : i8
  %2 = arith.shli %lowest, %minus_one : i8
  %3 = arith.fptoui %big : f32 to i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: func.func @extended(
// CHECK-NEXT: %c56_i8 = arith.constant 56 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c39_i8 = arith.constant 39 : i8
// CHECK-NEXT: %c95_i8 = arith.constant 95 : i8
// CHECK-NEXT: return %c56_i8, %true, %c39_i8, %c95_i8 : i8, i1, i8, i8
func.func @extended() -> (i8, i1, i8, i8) {
  %a = arith.constant -100 : i8
  %sum, %carry = arith.addui_extended %a, %a : i8, i1
  %signed:2 = arith.mulsi_extended %a, %a : i8
  %unsigned:2 = arith.mului_extended %a, %a : i8
  return %sum, %carry, %signed#1, %unsigned#1 : i8, i1, i8, i8
}

// CHECK-LABEL: func.func @elements(
// CHECK-NEXT: %cst = arith.constant dense<[2, 0, 10]> : tensor<3xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<[2.480000e+02, 3.000000e+00, 4.000000e+01]> : tensor<3xf16>
// CHECK-NEXT: return %cst, %cst_0 : tensor<3xi8>, tensor<3xf16>
func.func @elements() -> (tensor<3xi8>, tensor<3xf16>) {
  %a = arith.constant dense<[-8, 3, 40]> : tensor<3xi8>
  %b = arith.constant dense<2> : tensor<3xi8>
  %shifted = arith.shrsi %a, %b : tensor<3xi8>
  %small = arith.cmpi ult, %a, %shifted : tensor<3xi8>
  %0 = arith.select %small, %b, %shifted : tensor<3xi1>, tensor<3xi8>
  %1 = arith.uitofp %a : tensor<3xi8> to tensor<3xf16>
  return %0, %1 : tensor<3xi8>, tensor<3xf16>
}

// CHECK-LABEL: func.func @huge_splat(
// CHECK-NEXT: %cst = arith.constant dense<2.250000e+00> : tensor<1000000x1000000xf32>
// CHECK-NEXT: return %cst : tensor<1000000x1000000xf32>
func.func @huge_splat() -> tensor<1000000x1000000xf32> {
  %a = arith.constant dense<1.5> : tensor<1000000x1000000xf32>
  %0 = arith.mulf %a, %a : tensor<1000000x1000000xf32>
  return %0 : tensor<1000000x1000000xf32>
}

// CHECK-LABEL: func.func @rounding_in_each_format(
// CHECK-NEXT: %cst = arith.constant 3.339840e-01 : bf16
// CHECK-NEXT: %cst_0 = arith.constant 0.333333333333333333333333333333333317 : f128
// CHECK-NEXT: return %cst, %cst_0 : bf16, f128
func.func @rounding_in_each_format() -> (bf16, f128) {
  %one = arith.constant 1.0 : bf16
  %three = arith.constant 3.0 : bf16
  %wide_one = arith.extf %one : bf16 to f128
  %wide_three = arith.extf %three : bf16 to f128
  %0 = arith.divf %one, %three : bf16
  %1 = arith.divf %wide_one, %wide_three : f128
  return %0, %1 : bf16, f128
}

// CHECK-LABEL: func.func @zeros_and_nans(
// CHECK-NEXT: %cst = arith.constant 0x7FC00000 : f32
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %cst_1 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst, %cst_1 : f32, f32, f32, f32
func.func @zeros_and_nans() -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.negf %zero : f32
  %nan = arith.divf %zero, %zero : f32
  %0 = arith.minimumf %zero, %minus_zero : f32
  %1 = arith.maximumf %nan, %zero : f32
  %2 = arith.maxnumf %nan, %zero : f32
  return %nan, %0, %1, %2 : f32, f32, f32, f32
}

// CHECK-LABEL: func.func @only_exact_truncations(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT: %cst_0 = arith.constant 3.750000e-01 : f16
// CHECK-NEXT: %0 = arith.truncf %cst : f32 to f16
// CHECK-NEXT: return %cst_0, %0 : f16, f16
func.func @only_exact_truncations() -> (f16, f16) {
  %exact = arith.constant 0.375 : f32
  %inexact = arith.constant 0.1 : f32
  %0 = arith.truncf %exact : f32 to f16
  %1 = arith.truncf %inexact : f32 to f16
  return %0, %1 : f16, f16
}

// CHECK-LABEL: func.func @poison(
// CHECK-NEXT: %0 = ub.poison : i16
// CHECK-NEXT: %1 = ub.poison : f32
// CHECK-NEXT: %2 = arith.shli %arg0, %0 : i16
// CHECK-NEXT: return %1, %2 : f32, i16
func.func @poison(%x: i16) -> (f32, i16) {
  %p = ub.poison : i16
  %product = arith.muli %x, %p : i16
  %0 = arith.sitofp %product : i16 to f32
  %1 = arith.shli %x, %p : i16
  return %0, %1 : f32, i16
}
