// REQUIRES: pyopt
// RUN: pyopt %s --linalg-generalize-named-ops --linalg-fold-unit-extent-dims --check-semantics | FileCheck %s

// Without the window's loop the image would be indexed by a bare loop that is shorter than it.
// CHECK: affine_map<(d0, d1) -> (d0 + d1)>
// CHECK-LABEL: @static
// CHECK: iterator_types = ["parallel", "reduction"]
func.func @static(%image: tensor<3xf32>, %window: tensor<1xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.conv_1d ins(%image, %window : tensor<3xf32>, tensor<1xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @dynamic
// CHECK: iterator_types = ["parallel", "reduction"]
func.func @dynamic(%image: tensor<?xf32>, %window: tensor<1xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.conv_1d ins(%image, %window : tensor<?xf32>, tensor<1xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
