// RUN: pyopt-run --load-pass-plugin=%S/toy.py %s | FileCheck %s
// RUN: pyopt --load-pass-plugin=%S/toy.py %s --toy-pipeline --check-semantics -o %t
// RUN: pyopt-run --load-pass-plugin=%S/toy.py --native %t | FileCheck %s

// CHECK: 2 20
// CHECK-NEXT: 6 30
// CHECK-NEXT: 12 42

func.func private @square_and_add(%x: tensor<*xf64>) -> tensor<*xf64> {
  %square = toy.mul %x, %x : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
  %sum = toy.add %square, %x : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
  return %sum : tensor<*xf64>
}

func.func @main() {
  %a = toy.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>
  %b = toy.call @square_and_add(%a) : (tensor<2x3xf64>) -> tensor<*xf64>
  %c = toy.transpose %b : (tensor<*xf64>) -> tensor<*xf64>
  toy.print %c : tensor<*xf64>
  return
}
