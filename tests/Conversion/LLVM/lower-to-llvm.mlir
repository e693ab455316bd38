// REQUIRES: native
// RUN: pyopt %s --lower-to-llvm --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: llvm.func @tensors
// CHECK: llvm.intr.exp
// CHECK: llvm.call @free
// CHECK: llvm.call @erff
// CHECK-NOT: transform.
module attributes {transform.with_named_sequence} {
  func.func @tensors(%t: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %empty = tensor.empty() : tensor<2x4xf32>
    %soft = linalg.softmax dimension(1) ins(%t : tensor<2x4xf32>) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
    %r = math.erf %soft : tensor<2x4xf32>
    return %r : tensor<2x4xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

func.func @tiny_floats(%x: f8E5M2) -> f8E5M2 {
  // expected-error@+1 {{'arith.mulf' op cannot be lowered to the llvm dialect}}
  %y = arith.mulf %x, %x : f8E5M2
  return %y : f8E5M2
}
