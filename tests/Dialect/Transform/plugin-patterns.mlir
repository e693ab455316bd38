// REQUIRES: pyopt
// RUN: pyopt %s --load-pass-plugin=%S/Inputs/descriptor.py --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @insert_twice
// CHECK: tensor.insert_slice %arg0 into %arg2[%{{.*}}] [4] [1]
// CHECK-NEXT: return
func.func @insert_twice(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %0 = tensor.insert_slice %a into %b[%i] [4] [1] : tensor<4xf32> into tensor<4xf32>
  %1 = tensor.insert_slice %0 into %c[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      demo.fold_subsets
    } : !transform.any_op
    transform.yield
  }
}
