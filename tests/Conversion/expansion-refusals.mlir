// REQUIRES: pyopt
// RUN: pyopt %s --arith-expand=include-bf16 --lower-affine --lower-tm-tensor --expand-for-llvm \
// RUN:   --explain=all --verify-diagnostics=only-expected | FileCheck %s

// What a formula would compute wrongly stays as it is.

// CHECK-LABEL: @rounding_mode(
// CHECK: arith.truncf
func.func @rounding_mode(%x: f32) -> bf16 {
  // expected-remark @below {{the cast has a rounding mode}}
  %r = arith.truncf %x downward : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @wide_result(
// CHECK: arith.extf
func.func @wide_result(%x: bf16) -> f64 {
  // expected-remark @below {{the result is not f32}}
  %r = arith.extf %x : bf16 to f64
  return %r : f64
}

// By way of f32 it would be rounded twice.
// CHECK-LABEL: @wide_operand(
// CHECK: arith.truncf
func.func @wide_operand(%x: f64) -> bf16 {
  // expected-remark @below {{the operand is not f32}}
  %r = arith.truncf %x : f64 to bf16
  return %r : bf16
}

// CHECK-LABEL: @long_float(
// CHECK: math.erf
func.func @long_float(%x: f80) -> f80 {
  // expected-remark @below {{the C library computes in f32 and f64}}
  %r = math.erf %x : f80
  return %r : f80
}

// CHECK-LABEL: @no_neutral(
// CHECK: affine.parallel
func.func @no_neutral(%x: f32) -> f32 {
  // expected-remark @below {{no arith op reduces f32 by 'assign'}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 { affine.yield %x : f32 }
  return %r : f32
}

// CHECK-LABEL: @tiled_layout(
// CHECK: memref.alloc
func.func @tiled_layout() -> memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>> {
  // expected-remark @below {{the layout has no strides}}
  %r = memref.alloc() : memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  return %r : memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
}

// CHECK-LABEL: @unsigned_indices(
// CHECK: tm_tensor.scatter
func.func @unsigned_indices(%u: tensor<2xf32>, %at: tensor<2x1xui32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{its indices are not signless}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(true) ins(%u, %at : tensor<2xf32>, tensor<2x1xui32>) outs(%t : tensor<4xf32>) {
  ^bb0(%new: f32, %old: f32):
    tm_tensor.yield %new : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
