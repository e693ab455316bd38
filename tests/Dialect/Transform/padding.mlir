// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @to_sizes
// CHECK:       tensor.pad %arg0 low[0, 0] high[6, 4]
// CHECK:       %[[PADDED:.*]] = linalg.matmul {{.*}} -> tensor<16x14xf32>
// CHECK:       tensor.extract_slice %[[PADDED]][0, 0] [10, 14]
func.func @to_sizes(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.pad_tiling_interface %op to padding_sizes [16, 0, 16] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @to_multiples
// CHECK:       affine.apply {{.*}} (-s1 + (s0 ceildiv 8) * 8)
// CHECK:       linalg.matmul {{.*}} -> tensor<?x15xf32>
func.func @to_multiples(%a: tensor<?x12xf32>, %b: tensor<12x14xf32>, %c: tensor<?x14xf32>) -> tensor<?x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x12xf32>, tensor<12x14xf32>) outs(%c : tensor<?x14xf32>) -> tensor<?x14xf32>
  return %r : tensor<?x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.pad_tiling_interface %op to padding_sizes [8, 5] pad_to_multiple_of : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @hoisted
// CHECK:       %[[TILES:.*]] = scf.for {{.*}} -> (tensor<?x12x4xf32>)
// CHECK-NOT:     scf.for
// CHECK:         tensor.pad
// CHECK:         linalg.transpose
// CHECK:       scf.for
// CHECK:         scf.for
// CHECK:           tensor.extract_slice %[[TILES]][%{{.*}}, 0, 0] [1, 12, 4]
// CHECK:           %[[TILE:.*]] = linalg.transpose
// CHECK:           linalg.matmul ins(%[[TILE]],
func.func @hoisted(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 7] : (!op) -> (!op, !op, !op)
    %padded:3 = transform.structured.pad %tiled {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op, !op)
    %pad = transform.get_producer_of_operand %padded#0[0] : (!op) -> !op
    transform.structured.hoist_pad %pad by 2 loops, transpose by [1, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @only_the_nest
// CHECK:       scf.for {{.*}} -> (tensor<?x4x12xf32>)
// CHECK:       scf.for
// CHECK:         scf.for
// CHECK:           %[[TILE:.*]] = tensor.pad
// CHECK:           linalg.matmul ins(%[[TILE]],
func.func @only_the_nest(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 7] : (!op) -> (!op, !op, !op)
    %padded:3 = transform.structured.pad %tiled {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op, !op)
    %pad = transform.get_producer_of_operand %padded#0[0] : (!op) -> !op
    %nest = transform.structured.hoist_pad.build_packing_loop_nest %pad above %loops#0 : (!op, !op) -> !op
    transform.match.operation_name %nest ["scf.for"] : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @packed_greedily
// CHECK:       linalg.generic {{.*}} outs(%{{.*}} : tensor<3x1x4x15xf32>)
func.func @packed_greedily(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.pack_greedily %op matmul_packed_sizes = [4, 0, 2] matmul_padded_sizes_next_multiple_of = [0, 5, 0]
        matmul_inner_dims_order = [0, 1, 2] : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    // expected-error @below {{expects transpose to be a permutation, found 1, 1}}
    transform.structured.hoist_pad %op by 1 loops, transpose by [1, 1] : (!op) -> !op
    transform.yield
  }
}
