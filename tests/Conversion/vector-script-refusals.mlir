// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter \
// RUN:   --explain=all --verify-diagnostics=only-expected | FileCheck %s

// A script may ask for one step alone, with no other to take what that cannot.

// CHECK-LABEL: @sum_of_one_factor(
// CHECK: vector.contract
func.func @sum_of_one_factor(%a: vector<3x2x4xf32>, %b: vector<4xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  // expected-remark @below {{it sums along a dimension that only one factor has}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i)>],
    iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<3x2x4xf32>, vector<4xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

// A contraction for each row would be invalid.
// CHECK-LABEL: @sum_of_one_factor_in_each_row(
// CHECK: vector.contract
func.func @sum_of_one_factor_in_each_row(%a: vector<2x3x4xf32>, %b: vector<4xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  // expected-remark @below {{it sums along a dimension that only one factor has}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i)>],
    iterator_types = ["parallel", "reduction", "reduction"]} %a, %b, %c : vector<2x3x4xf32>, vector<4xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @narrow_factors(
// CHECK: vector.contract
func.func @narrow_factors(%a: vector<2x2xi8>, %b: vector<2x2xi8>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  // expected-remark @below {{the factors are narrower than the result}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// CHECK-LABEL: @masked_rows(
// CHECK: vector.transfer_read
func.func @masked_rows(%m: memref<4x4xf32>, %i: index, %x: f32, %on: vector<2x4xi1>) -> vector<2x4xf32> {
  // expected-remark @below {{only a single row can be masked}}
  %r = vector.transfer_read %m[%i, %i], %x, %on {in_bounds = [true, true]} : memref<4x4xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @interleaved_rows(
// CHECK: vector.interleave
func.func @interleaved_rows(%v: vector<2x2xf32>) -> vector<2x4xf32> {
  // expected-remark @below {{the vectors are not single rows}}
  %r = vector.interleave %v, %v : vector<2x2xf32> -> vector<2x4xf32>
  return %r : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "dot"
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 2
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}
