// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter --check-semantics --split-input-file | FileCheck %s

// The loop may be short, so the fill must still reach the elements that no iteration writes.
// CHECK: %[[FILLED:.*]] = linalg.fill
// CHECK: shared_outs(%{{.*}} = %[[FILLED]])
func.func @main(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c = arith.constant 42.0 : f32
  %f = linalg.fill ins(%c : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (%n) shared_outs(%o = %f) -> tensor<4xf32> {
    %s = tensor.extract_slice %o[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%a: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %a : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["scf.forall"]} in %a : (!transform.any_op) -> !transform.any_op
    transform.structured.fuse_into_containing_op %0 into %1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The loop is as long as the tensor, so it starts from what the fill did.
// CHECK-LABEL: func.func @covered
// CHECK: shared_outs(%{{.*}} = %arg0)
func.func @covered(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c = arith.constant 42.0 : f32
  %f = linalg.fill ins(%c : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.exp ins(%t : tensor<?xf32>) outs(%f : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%a: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.fill"]} in %a : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.match ops{["linalg.exp"]} in %a : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.structured.tile_using_forall %1 tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.fuse_into_containing_op %0 into %2#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
