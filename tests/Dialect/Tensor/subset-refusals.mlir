// A slice merges with its neighbour only if it then takes the same elements.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --split-input-file --transform-interpreter --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK-COUNT-4: transform-interpreter: no rewrites

func.func @strided_insertion(%a: tensor<4xf32>, %b: tensor<1x4xf32>, %c: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = tensor.insert_slice %a into %b[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  // expected-remark @below {{insert_directly did not apply: a slice is strided}}
  // expected-remark @below {{insert_without_expanding did not apply: a slice is strided}}
  %r = tensor.insert_slice %0 into %c[0, 0] [1, 4] [1, 2] : tensor<1x4xf32> into tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

func.func @partial_insertion(%a: tensor<2xf32>, %b: tensor<4xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.insert_slice %a into %b[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  // expected-remark @below {{the first insertion does more than add static dimensions of size 1}}
  %r = tensor.insert_slice %0 into %c[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @partial_write(%v: vector<2xf32>, %b: tensor<4xf32>, %c: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %0 = vector.transfer_write %v, %b[%i] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  // expected-remark @below {{the write may keep some of its destination}}
  %r = tensor.insert_slice %0 into %c[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @read_past_the_slice(%a: tensor<16xf32>, %i: index, %v: f32) -> vector<8xf32> {
  %0 = tensor.extract_slice %a[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
  // expected-remark @below {{the slice has strides, or the transfer a mask or lanes out of bounds}}
  %r = vector.transfer_read %0[%i], %v : tensor<4xf32>, vector<8xf32>
  return %r : vector<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !op
    transform.yield
  }
}

// -----

func.func @added_dimension_is_kept(%a: tensor<8xf32>, %b: tensor<1x8xf32>) -> tensor<1x4xf32> {
  %0 = tensor.insert_slice %a into %b[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<1x8xf32>
  // expected-remark @below {{the slice does not drop the dimensions that the insertion adds}}
  %r = tensor.extract_slice %0[0, 2] [1, 4] [1, 1] : tensor<1x8xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

func.func @another_row_is_read(%a: tensor<8xf32>, %b: tensor<2x8xf32>, %i: index) -> tensor<4xf32> {
  %0 = tensor.insert_slice %a into %b[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<2x8xf32>
  // expected-remark @below {{the insertion has other users, or does more than add dimensions}}
  %r = tensor.extract_slice %0[%i, 2] [1, 4] [1, 1] : tensor<2x8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @another_row_stays(%a: tensor<4x8xf32>, %b: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = tensor.extract_slice %a[3, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  // expected-remark @below {{the slice has other users, or the insertion does more than add dimensions}}
  %r = tensor.insert_slice %0 into %b[0, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

func.func @dimension_is_added_elsewhere(%a: tensor<4x8xf32>, %b: tensor<8x1xf32>) -> tensor<8x1xf32> {
  %0 = tensor.extract_slice %a[3, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  // expected-remark @below {{the insertion adds a dimension that the slice did not drop}}
  %r = tensor.insert_slice %0 into %b[0, 0] [8, 1] [1, 1] : tensor<8xf32> into tensor<8x1xf32>
  return %r : tensor<8x1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !op
    transform.yield
  }
}

// -----

func.func @collapse_of_rows(%a: tensor<4x8xf32>) -> tensor<8xf32> {
  %0 = tensor.extract_slice %a[0, 0] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<2x4xf32>
  // expected-remark @below {{the reshape concerns more than dimensions of size 1}}
  %r = tensor.collapse_shape %0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @shared_slice(%a: tensor<4x8xf32>) -> (tensor<4xf32>, tensor<1x4xf32>) {
  %r2 = tensor.extract_slice %a[0, 0] [1, 4] [1, 1] : tensor<4x8xf32> to tensor<1x4xf32>
  // expected-remark @below {{the slice has other users}}
  %r = tensor.collapse_shape %r2 [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  return %r, %r2 : tensor<4xf32>, tensor<1x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !op
    transform.yield
  }
}

// -----

func.func @slice_spans_two_rows(%a: tensor<3x4xf32>) -> tensor<3xf32> {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  // expected-remark @below {{the slice is not a box in the reshape's source}}
  %r = tensor.extract_slice %0[3] [3] [1] : tensor<12xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @strided_slice(%a: tensor<3x4xf32>) -> tensor<4xf32> {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  // expected-remark @below {{the slice is strided or drops a dimension}}
  %r = tensor.extract_slice %0[0] [4] [2] : tensor<12xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @end_of_a_row(%a: tensor<3x4xf32>) -> tensor<2xf32> {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  // expected-remark @below {{upstream leaves a slice alone that ends where a row does}}
  %r = tensor.extract_slice %0[2] [2] [1] : tensor<12xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !op
    transform.yield
  }
}
