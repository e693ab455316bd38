// RUN: pyopt %s --convert-math-to-funcs | FileCheck %s
// RUN: pyopt %s '--convert-math-to-funcs=convert-ctlz min-width-of-fpowi-exponent=32' \
// RUN:   | FileCheck %s --check-prefix=OPTIONS

// CHECK-LABEL: @powers
// CHECK-COUNT-3: call @__mlir_math_ipowi_i32(
// CHECK: call @__mlir_math_fpowi_f32_i8(
// CHECK: math.ctlz
// CHECK: func.func private @__mlir_math_ipowi_i32({{.*}}linkonce_odr
// CHECK-NOT: func.func private @__mlir_math_ipowi_i32
// CHECK: func.func private @__mlir_math_fpowi_f32_i8(

// OPTIONS: math.fpowi
// OPTIONS: call @__mlir_math_ctlz_i32(
func.func @powers(%a: i32, %v: vector<2xi32>, %x: f32, %n: i8) -> (i32, vector<2xi32>, f32, i32) {
  %0 = math.ipowi %a, %a : i32
  %1 = math.ipowi %v, %v : vector<2xi32>
  %2 = math.fpowi %x, %n : f32, i8
  %3 = math.ctlz %a : i32
  return %0, %1, %2, %3 : i32, vector<2xi32>, f32, i32
}
