// mlir-opt 22 makes an invalid outer product of this.
// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: @only_the_rows_are_scalable
// CHECK-NEXT:    vector.contract
func.func @only_the_rows_are_scalable(%a: vector<1x[2]xf32>, %b: vector<1x4xf32>, %c: vector<[2]x4xf32>) -> vector<[2]x4xf32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<1x[2]xf32>, vector<1x4xf32> into vector<[2]x4xf32>
  return %r : vector<[2]x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
    } : !transform.any_op
    transform.yield
  }
}
