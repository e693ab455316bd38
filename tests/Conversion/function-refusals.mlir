// REQUIRES: pyopt
// RUN: pyopt %s --convert-math-to-funcs \
// RUN:   --explain=all --verify-diagnostics=only-expected | FileCheck %s

// A function is defined only for scalars of a known width.

// CHECK-LABEL: @index_power(
// CHECK: math.ipowi
func.func @index_power(%x: index) -> index {
  // expected-remark @below {{the width of an index is not known yet}}
  %r = math.ipowi %x, %x : index
  return %r : index
}

// CHECK-LABEL: @tensor_power(
// CHECK: math.ipowi
func.func @tensor_power(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{it is not on scalars, or on vectors of a fixed size}}
  %r = math.ipowi %x, %x : tensor<4xi32>
  return %r : tensor<4xi32>
}
