// Adds two lists of any length, eight numbers at a time.
func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %add tile_sizes [8] : (!op) -> (!op, !op)
    transform.structured.vectorize %tile vector_sizes [8] : !op
    transform.yield
  }
}

// RUN: pyopt %s --transform-interpreter | FileCheck %s
// CHECK: scf.for
// CHECK:   vector.create_mask
// CHECK:   arith.addf {{.*}} : vector<8xf32>
