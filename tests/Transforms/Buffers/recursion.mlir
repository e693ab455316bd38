// REQUIRES: pyopt
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s

// The callee may return a constant's buffer, so the caller writes to a copy.
// CHECK-LABEL: @main
// CHECK: memref.copy %0, %alloc
// CHECK: memref.store %c9_i32, %alloc
func.func @main(%n: index) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %a = call @recursive(%n) : (index) -> tensor<2xi32>
  %b = tensor.insert %nine into %a[%c0] : tensor<2xi32>
  %c = call @recursive(%n) : (index) -> tensor<2xi32>
  return %b, %c : tensor<2xi32>, tensor<2xi32>
}
func.func private @recursive(%n: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %is_done = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %is_done -> tensor<2xi32> {
    %constant = arith.constant dense<[1, 2]> : tensor<2xi32>
    scf.yield %constant : tensor<2xi32>
  } else {
    %inner = func.call @recursive(%c0) : (index) -> tensor<2xi32>
    scf.yield %inner : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
