// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter --check-semantics | FileCheck %s

// Neighbouring lanes are two elements apart, so a plain read would give the wrong ones.
// CHECK-LABEL: @every_other
// CHECK:       %[[SPAN:.*]] = vector.transfer_read %arg0{{.*}} vector<7xf32>
// CHECK:       vector.shuffle %[[SPAN]], %[[SPAN]] [0, 2, 4, 6]
func.func @every_other(%table: tensor<8xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%y : tensor<4xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %twice = arith.addi %i, %i : index
    %v = tensor.extract %table[%twice] : tensor<8xf32>
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}
