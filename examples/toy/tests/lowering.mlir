// RUN: pyopt --load-pass-plugin=%S/../toy.py %s --toy-to-affine --check-semantics | FileCheck %s

// CHECK: func.func private @printNewline()
// CHECK-NOT: func.func private
// CHECK-LABEL: @main(%arg0: memref<2x3xf64>, %arg1: memref<f64>)
// CHECK-NEXT: %alloc = memref.alloc() : memref<3x2xf64>
// CHECK-NEXT: affine.for %arg2 = 0 to 3 {
// CHECK-NEXT: affine.for %arg3 = 0 to 2 {
// CHECK-NEXT: %1 = affine.load %arg0[%arg3, %arg2]
// CHECK-NEXT: affine.store %1, %alloc[%arg2, %arg3]
// CHECK: toy.put
// CHECK: %0 = affine.load %arg1[]
// CHECK-NEXT: toy.put %0
// CHECK-NEXT: call @printNewline()
func.func @main(%x: tensor<2x3xf64>, %scalar: tensor<f64>) {
  %0 = toy.transpose %x : (tensor<2x3xf64>) -> tensor<3x2xf64>
  toy.print %0 : tensor<3x2xf64>
  toy.print %scalar : tensor<f64>
  return
}
