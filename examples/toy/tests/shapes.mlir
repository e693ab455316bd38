// RUN: pyopt --load-pass-plugin=%S/../toy.py %s --inline --toy-infer-shapes --check-semantics \
// RUN:   | FileCheck %s

// One function serves two shapes.

// CHECK-NOT: @flip
// CHECK-LABEL: @main
// CHECK-NEXT: toy.transpose %arg0 : (tensor<2x3xf64>) -> tensor<3x2xf64>
// CHECK-NEXT: toy.transpose %arg1 : (tensor<4x1xf64>) -> tensor<1x4xf64>
func.func private @flip(%x: tensor<*xf64>) -> tensor<*xf64> {
  %0 = toy.transpose %x : (tensor<*xf64>) -> tensor<*xf64>
  return %0 : tensor<*xf64>
}

func.func @main(%a: tensor<2x3xf64>, %b: tensor<4x1xf64>) {
  %0 = toy.call @flip(%a) : (tensor<2x3xf64>) -> tensor<*xf64>
  %1 = toy.call @flip(%b) : (tensor<4x1xf64>) -> tensor<*xf64>
  toy.print %0 : tensor<*xf64>
  toy.print %1 : tensor<*xf64>
  return
}

// CHECK-LABEL: @returned
// CHECK-NEXT: toy.add %arg0, %arg0 : (tensor<2xf64>, tensor<2xf64>) -> tensor<*xf64>
func.func @returned(%x: tensor<2xf64>) -> tensor<*xf64> {
  %0 = toy.add %x, %x : (tensor<2xf64>, tensor<2xf64>) -> tensor<*xf64>
  return %0 : tensor<*xf64>
}
