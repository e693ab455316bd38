// Patterns on linalg ops leave alone what they would give other values, and say why.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --split-input-file --transform-interpreter --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK-COUNT-6: transform-interpreter: no rewrites

func.func @sum_is_used_elsewhere(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %r2 = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{the contraction has other users}}
  %r = linalg.add ins(%r2, %c : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r, %r2 : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @sum_starts_from_something(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %m = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{the contraction does not start from zeros}}
  %r = linalg.add ins(%m, %c : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @producer_ignores_its_output(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %m = linalg.mul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{the op does not sum the products of two inputs}}
  %r = linalg.add ins(%m, %c : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @addend_comes_too_late(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %m = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %c = math.exp %a : tensor<4x4xf32>
  // expected-remark @below {{neither operand comes from a structured op that the other precedes}}
  %r = linalg.add ins(%m, %c : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @sizes_are_static_in_one_operand(%a: tensor<4x4xf32>, %c: tensor<?x4xf32>) -> tensor<4x4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %m = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{the operands are not tensors of one type}}
  %r = linalg.add ins(%m, %c : tensor<4x4xf32>, tensor<?x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @transposed_sum(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zeros = arith.constant dense<0.0> : tensor<4x4xf32>
  %m = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>]
      ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{the contraction's output is transposed}}
  %r = linalg.add ins(%m, %c : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !op
    transform.yield
  }
}

// -----

func.func @slice_cuts_the_front(%a: tensor<2x4xf32>, %d: tensor<8xf32>) -> tensor<7xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x4xf32> -> tensor<8xf32>
  // expected-remark @below {{the slice does more than cut off the ends}}
  %r = tensor.extract_slice %u[1] [7] [1] : tensor<8xf32> to tensor<7xf32>
  return %r : tensor<7xf32>
}

func.func @slice_drops_a_whole_tile(%a: tensor<2x4xf32>, %d: tensor<8xf32>) -> tensor<3xf32> {
  %u = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x4xf32> -> tensor<8xf32>
  // expected-remark @below {{a whole tile might be padding}}
  %r = tensor.extract_slice %u[0] [3] [1] : tensor<8xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @pad_at_the_front(%a: tensor<7xf32>, %d: tensor<2x4xf32>, %v: f32) -> tensor<2x4xf32> {
  %p = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<7xf32> to tensor<8xf32>
  // expected-remark @below {{the pad must stay, or it pads at the start}}
  %r = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

func.func @padding_varies(%a: tensor<7xf32>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %p = tensor.pad %a low[0] high[1] {
  ^bb0(%i0: index):
    %n = arith.index_cast %i0 : index to i32
    %y = arith.sitofp %n : i32 to f32
    tensor.yield %y : f32
  } : tensor<7xf32> to tensor<8xf32>
  // expected-remark @below {{the padding value is computed inside the pad}}
  %r = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

func.func @two_padding_values(%a: tensor<6xf32>, %d: tensor<2x4xf32>, %v: f32, %w: f32) -> tensor<2x4xf32> {
  %p = tensor.pad %a low[0] high[1] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<7xf32>
  // expected-remark @below {{the two ops pad with different values}}
  %r = linalg.pack %p padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

func.func @dynamic_padding(%a: tensor<6xf32>, %d: tensor<?x4xf32>, %v: f32, %n: index) -> tensor<?x4xf32> {
  %p = tensor.pad %a low[0] high[%n] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<?xf32>
  // expected-remark @below {{the amount of padding is dynamic}}
  %r = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

func.func @transpose_moves_a_tile_outwards(%a: tensor<8xf32>, %d: tensor<2x4xf32>, %e: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  // expected-remark @below {{the transpose mixes outer and inner dimensions}}
  %r = linalg.transpose ins(%p : tensor<2x4xf32>) outs(%e : tensor<4x2xf32>) permutation = [1, 0]
  return %r : tensor<4x2xf32>
}

func.func @transpose_makes_a_tile_static(%a: tensor<2x2x?xf32>, %e: tensor<2x2x4xf32>, %d: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %t = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x2x?xf32>) outs(%e : tensor<2x2x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<2x2x4xf32>
  // expected-remark @below {{the transpose changes which tile sizes are static}}
  %r = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<2x2x4xf32> -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

func.func @padding_of_empty(%d: tensor<2x4xf32>, %v: f32) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<7xf32>
  // expected-remark @below {{the padding is not empty}}
  %r = linalg.pack %e padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
    } : !op
    transform.yield
  }
}

// -----

func.func @several_tiles(%a: tensor<8xf32>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-remark @below {{a dimension may have several tiles}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

func.func @outer_dimensions_swap(%a: tensor<2x3x4xf32>, %d: tensor<3x2x1x4xf32>) -> tensor<3x2x1x4xf32> {
  // expected-remark @below {{it also reorders outer dimensions}}
  %r = linalg.pack %a outer_dims_perm = [1, 0, 2] inner_dims_pos = [2] inner_tiles = [4] into %d : tensor<2x3x4xf32> -> tensor<3x2x1x4xf32>
  return %r : tensor<3x2x1x4xf32>
}

func.func @dynamic_outer_size(%a: tensor<?x4xf32>, %d: tensor<?x1x4xf32>) -> tensor<?x1x4xf32> {
  // expected-remark @below {{an outer size is dynamic}}
  %r = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<?x4xf32> -> tensor<?x1x4xf32>
  return %r : tensor<?x1x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !op
    transform.yield
  }
}

// -----

func.func @read_of_low_padding(%a: tensor<3xf32>, %v: f32, %i: index) -> vector<4xf32> {
  // expected-remark @below {{it pads at the low end, or not with one value}}
  %p = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = vector.transfer_read %p[%i], %v {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @read_with_its_own_padding(%a: tensor<3xf32>, %v: f32, %w: f32, %i: index) -> vector<8xf32> {
  // expected-remark @below {{no plain transfer reads it}}
  // expected-remark @below {{it is not inserted along the last dimensions of another tensor}}
  %p = tensor.pad %a low[0] high[1] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = vector.transfer_read %p[%i], %w : tensor<4xf32>, vector<8xf32>
  return %r : vector<8xf32>
}

func.func @dynamic_padded_size(%a: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  // expected-remark @below {{the padded tensor does not have the shape of a vector}}
  %r = tensor.pad %a low[0] high[1] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.pad_vectorization
    } : !op
    transform.yield
  }
}

// -----

func.func @encoded_pad(%a: tensor<1x3xf32, "tag">, %v: f32) -> tensor<1x4xf32, "tag"> {
  // expected-remark @below {{a tensor has an encoding}}
  %r = tensor.pad %a low[0, 0] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : f32
  } : tensor<1x3xf32, "tag"> to tensor<1x4xf32, "tag">
  return %r : tensor<1x4xf32, "tag">
}

func.func @padding_counts_the_unit_dimension(%a: tensor<1x3xf32>) -> tensor<1x4xf32> {
  // expected-remark @below {{the padding depends on the position}}
  %r = tensor.pad %a low[0, 0] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    %n = arith.index_cast %i0 : index to i32
    %y = arith.sitofp %n : i32 to f32
    tensor.yield %y : f32
  } : tensor<1x3xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

func.func @strided_operand(%a: memref<1x4xf32, strided<[9, 2]>>, %b: memref<1x4xf32>) {
  // expected-remark @below {{an operand that would lose a dimension has a layout or an encoding}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1x4xf32, strided<[9, 2]>>) outs(%b : memref<1x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !op
    transform.yield
  }
}

// -----

func.func @padding_may_trap(%a: tensor<3xi32>, %n: i32) -> tensor<4xi32> {
  // expected-remark @below {{its body may not run for the elements that are no padding}}
  %r = tensor.pad %a low[0] high[1] {
  ^bb0(%i: index):
    %k = arith.index_cast %i : index to i32
    %q = arith.divsi %n, %k : i32
    tensor.yield %q : i32
  } : tensor<3xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.decompose_pad
    } : !op
    transform.yield
  }
}
