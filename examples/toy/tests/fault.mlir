// RUN: not pyopt-run --load-pass-plugin=%S/../toy.py %s 2>&1 | FileCheck %s

// CHECK: fault.mlir:7:8: error: 'toy.add' op gets the shapes [2, 1] and [1, 2]
func.func @main() {
  %0 = toy.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
  %1 = toy.transpose %0 : (tensor<1x2xf64>) -> tensor<*xf64>
  %2 = toy.add %1, %0 : (tensor<*xf64>, tensor<1x2xf64>) -> tensor<*xf64>
  return
}
