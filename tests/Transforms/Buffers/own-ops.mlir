// REQUIRES: pyopt
// DEFINE: %{plugin} = --load-pass-plugin=%S/../Inputs/rows.py
// RUN: pyopt %s %{plugin} --one-shot-bufferize=bufferize-function-boundaries --check-semantics \
// RUN:   | FileCheck %s
// RUN: pyopt %s %{plugin} --lower-to-llvm -o /dev/null

// The analysis knows nothing of these ops but their answers.

// CHECK-LABEL: func @in_place(
//   CHECK-NOT: memref.alloc
//       CHECK: memref.subview %arg0
//   CHECK-NOT: memref.alloc
//       CHECK: linalg.fill
func.func @in_place(%t: tensor<3xi32>) -> tensor<2xi32> {
  %tail = "rows.tail"(%t) : (tensor<3xi32>) -> tensor<2xi32>
  %zeros = "rows.clear"(%tail) : (tensor<2xi32>) -> tensor<2xi32>
  return %zeros : tensor<2xi32>
}

// The write would reach %t through the view. It needs none of the old contents.
// CHECK-LABEL: func @still_needed(
//       CHECK: %[[NEW:.*]] = memref.alloc
//   CHECK-NOT: memref.copy
//       CHECK: linalg.fill {{.*}} outs(%[[NEW]] :
func.func @still_needed(%t: tensor<3xi32>) -> (tensor<2xi32>, tensor<3xi32>) {
  %tail = "rows.tail"(%t) : (tensor<3xi32>) -> tensor<2xi32>
  %zeros = "rows.clear"(%tail) : (tensor<2xi32>) -> tensor<2xi32>
  return %zeros, %t : tensor<2xi32>, tensor<3xi32>
}
