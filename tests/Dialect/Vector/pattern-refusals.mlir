// Patterns on vector ops leave alone what they would give other values, and say why.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --split-input-file --transform-interpreter --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK-COUNT-5: transform-interpreter: no rewrites

func.func @maximum_of_products(%a: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = arith.mulf %a, %a : vector<2x4xf32>
  // expected-remark @below {{it is no sum of products}}
  %r = vector.multi_reduction <maximumf>, %0, %acc [1] : vector<2x4xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

func.func @only_summed_loop_is_broadcast(%a: vector<4xf32>, %b: vector<1x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.broadcast %a : vector<4xf32> to vector<1x4xf32>
  // expected-remark @below {{no summed loop would be left in both factors}}
  %r = vector.contract {indexing_maps = [affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (n)>], iterator_types = ["reduction", "parallel"]}
      %0, %b, %acc : vector<1x4xf32>, vector<1x4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

func.func @result_loop_is_broadcast(%a: vector<4xf32>, %b: vector<4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.broadcast %a : vector<4xf32> to vector<2x4xf32>
  // expected-remark @below {{a loop of the result would be in neither factor}}
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]}
      %0, %b, %acc : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

func.func @masked_unit_loop(%a: vector<4xf32>, %b: vector<4xf32>, %acc: f32, %mask: vector<1x4xi1>) -> f32 {
  %0 = vector.broadcast %a : vector<4xf32> to vector<1x4xf32>
  %1 = vector.broadcast %b : vector<4xf32> to vector<1x4xf32>
  %r = vector.mask %mask {
    // expected-remark @below {{the mask may turn off a loop that would vanish}}
    vector.contract {indexing_maps = [affine_map<(j, k) -> (j, k)>, affine_map<(j, k) -> (j, k)>, affine_map<(j, k) -> ()>], iterator_types = ["reduction", "reduction"]}
        %0, %1, %acc : vector<1x4xf32>, vector<1x4xf32> into f32
  } : vector<1x4xi1> -> f32
  return %r : f32
}

func.func @contraction_is_used_twice(%a: vector<4x4xf32>) -> (vector<4x4xf32>, vector<4x4xf32>) {
  %0 = vector.transpose %a, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  %r2 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %a, %0 : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  // expected-remark @below {{the contraction is used elsewhere}}
  %r = vector.transpose %r2, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  return %r, %r2 : vector<4x4xf32>, vector<4x4xf32>
}

func.func @rotated_twice(%a: vector<2x2x2xf32>) -> vector<2x2x2xf32> {
  %0 = vector.transpose %a, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %1 = vector.contract {indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      %a, %a, %0 : vector<2x2x2xf32>, vector<2x2x2xf32> into vector<2x2x2xf32>
  // expected-remark @below {{the two transposes do not undo each other}}
  %r = vector.transpose %1, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
  return %r : vector<2x2x2xf32>
}

func.func @two_narrow_types(%a: vector<4xf16>, %b: vector<4xbf16>, %acc: f32) -> f32 {
  %0 = arith.extf %a : vector<4xf16> to vector<4xf32>
  %1 = arith.extf %b : vector<4xbf16> to vector<4xf32>
  // expected-remark @below {{the factors are extended from different types}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %0, %1, %acc : vector<4xf32>, vector<4xf32> into f32
  return %r : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.fold_arith_extension
    } : !op
    transform.yield
  }
}

// -----

func.func @broadcasts_of_two_shapes(%a: vector<4xf32>, %b: vector<2x1xf32>) -> vector<2x4xf32> {
  %0 = vector.broadcast %a : vector<4xf32> to vector<2x4xf32>
  %1 = vector.broadcast %b : vector<2x1xf32> to vector<2x4xf32>
  // expected-remark @below {{the operands are broadcast from different shapes}}
  %r = arith.addf %0, %1 : vector<2x4xf32>
  return %r : vector<2x4xf32>
}

func.func @lane_of_a_select(%c: i1, %a: vector<4xf32>, %b: vector<4xf32>) -> f32 {
  %0 = arith.select %c, %a, %b : vector<4xf32>
  // expected-remark @below {{the op takes only vectors, or operands of different types}}
  %r = vector.extract %0[1] : f32 from vector<4xf32>
  return %r : f32
}

func.func @position_is_computed_later(%a: vector<4xf32>, %n: i32) -> f32 {
  %0 = arith.addf %a, %a : vector<4xf32>
  %i = arith.index_cast %n : i32 to index
  // expected-remark @below {{other lanes are used too, or the position is dynamic}}
  %r = vector.extract %0[%i] : f32 from vector<4xf32>
  return %r : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.sink_ops
    } : !op
    transform.yield
  }
}

// -----

func.func @row_may_lie_outside(%m: memref<?x4xf32>, %i: index, %v: f32) -> vector<1x4xf32> {
  // expected-remark @below {{it may be out of bounds along a leading dimension}}
  %r = vector.transfer_read %m[%i, %i], %v {in_bounds = [false, true]} : memref<?x4xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

func.func @buffer_of_vectors(%m: memref<?xvector<4xf32>>, %i: index, %v: vector<4xf32>) -> vector<1x4xf32> {
  // expected-remark @below {{the elements of the base are not those of the vector}}
  %r = vector.transfer_read %m[%i], %v {in_bounds = [true]} : memref<?xvector<4xf32>>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

func.func @mask_only_along_the_unit_dimension(%m: memref<?xf32>, %i: index, %v: f32, %mask: vector<1xi1>) -> vector<1x4xf32> {
  // expected-remark @below {{no dimension would be left for the mask}}
  %r = vector.transfer_read %m[%i], %v, %mask {in_bounds = [true, true], permutation_map = affine_map<(i) -> (i, 0)>} : memref<?xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

func.func @unit_loop_is_second_in_the_mask(%a: vector<1x4xf32>, %b: vector<4x2xf32>, %acc: vector<1x2xf32>, %mask: vector<2x1x4xi1>) -> vector<1x2xf32> {
  %r = vector.mask %mask {
    // expected-remark @below {{the result's first loop is not parallel, or not the first of the mask}}
    vector.contract {indexing_maps = [affine_map<(n, m, k) -> (m, k)>, affine_map<(n, m, k) -> (k, n)>, affine_map<(n, m, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
        %a, %b, %acc : vector<1x4xf32>, vector<4x2xf32> into vector<1x2xf32>
  } : vector<2x1x4xi1> -> vector<1x2xf32>
  return %r : vector<1x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !op
    transform.yield
  }
}

// -----

func.func @not_from_the_corner(%m: memref<1x8xf32>, %i: index, %v: f32) -> vector<1x4xf32> {
  // expected-remark @below {{it does not stay in bounds, in order, from the corner}}
  %r = vector.transfer_read %m[%i, %i], %v {in_bounds = [true, true]} : memref<1x8xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

func.func @one_row_of_several(%m: memref<1x3x4xf32>, %v: f32) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  // expected-remark @below {{the vector's other dimensions are not those of the buffer}}
  %r = vector.transfer_read %m[%c0, %c0, %c0], %v {in_bounds = [true, true]} : memref<1x3x4xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

func.func @one_masked_lane(%m: memref<1xf32>, %v: f32, %mask: vector<1xi1>) -> vector<1xf32> {
  %c0 = arith.constant 0 : index
  // expected-remark @below {{no dimension would be left for the mask}}
  %r = vector.transfer_read %m[%c0], %v, %mask {in_bounds = [true]} : memref<1xf32>, vector<1xf32>
  return %r : vector<1xf32>
}

func.func @row_may_be_masked_off(%m: memref<1x4xf32>, %v: f32, %n: index) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n, %n : vector<1x4xi1>
  // expected-remark @below {{the mask may be off along a dimension of size 1}}
  %r = vector.transfer_read %m[%c0, %c0], %v, %mask {in_bounds = [true, true]} : memref<1x4xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !op
    transform.yield
  }
}

// -----

func.func @masked(%m: memref<?xf32>, %i: index, %v: f32, %mask: vector<4xi1>) -> vector<4xf32> {
  // expected-remark @below {{it has a mask}}
  %r = vector.transfer_read %m[%i], %v, %mask : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @on_a_tensor(%t: tensor<?xf32>, %i: index, %v: f32) -> vector<4xf32> {
  // expected-remark @below {{its base is not a buffer of the vector's elements}}
  %r = vector.transfer_read %t[%i], %v : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @transposing(%m: memref<?x?xf32>, %i: index, %v: f32) -> vector<4x4xf32> {
  // expected-remark @below {{it permutes or broadcasts}}
  %r = vector.transfer_read %m[%i, %i], %v {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<4x4xf32>
  return %r : vector<4x4xf32>
}

func.func @row_of_a_matrix(%m: memref<?x?xf32>, %i: index, %v: f32) -> vector<4xf32> {
  // expected-remark @below {{its buffer has no strides, or another rank than the vector}}
  %r = vector.transfer_read %m[%i, %i], %v : memref<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @in_a_parallel_loop(%m: memref<?xf32>, %v: vector<4xf32>) {
  scf.forall (%i) in (8) {
    // expected-remark @below {{each iteration of a loop would take more of the stack}}
    vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !op
    transform.yield
  }
}
