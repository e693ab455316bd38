// RUN: pyopt --load-pass-plugin=%S/../toy.py %s --canonicalize --check-semantics | FileCheck %s

// CHECK-LABEL: @transpose_twice
// CHECK-NEXT: return %arg0
func.func @transpose_twice(%x: tensor<2x3xf64>) -> tensor<2x3xf64> {
  %0 = toy.transpose %x : (tensor<2x3xf64>) -> tensor<3x2xf64>
  %1 = toy.transpose %0 : (tensor<3x2xf64>) -> tensor<2x3xf64>
  return %1 : tensor<2x3xf64>
}

// CHECK-LABEL: @transpose_of_constant
// CHECK-NEXT: toy.constant dense<{{.}}[1.000000e+00], [2.000000e+00]]> : tensor<2x1xf64>
// CHECK-NEXT: return
func.func @transpose_of_constant() -> tensor<2x1xf64> {
  %0 = toy.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
  %1 = toy.transpose %0 : (tensor<1x2xf64>) -> tensor<2x1xf64>
  return %1 : tensor<2x1xf64>
}
