// REQUIRES: pyopt
// RUN: pyopt %s --linalg-decompose-composite-ops --linalg-walk-along-rows --linalg-form-kernels --check-semantics | FileCheck %s
// RUN: pyopt %s --optimize-for-cpu="vector-bits=256 registers=16" | FileCheck %s --check-prefix=CODE

// An attention is one kernel, and four equal ones share a function.
// CHECK:         func.func private @layers_kernel0(
// CHECK:           doc = "matmul"
// CHECK:           math.exp
// CHECK:           doc = "matmul"
// CHECK-NOT:     func.func private
// CHECK:         func.func @layers(
// CHECK-COUNT-4:   call @layers_kernel0

// Only a block of the scores is held, and the third result takes the first one's memory.
// CODE:          func.func private @layers_kernel0(
// CODE:            scf.forall
// CODE-NOT:        memref<16384xf32>
// CODE:          func.func @layers(
// CODE:            memref.alloc() {alignment = 64 : i64} : memref<8192xi8>
// CODE-COUNT-3:    memref.view
!rows = tensor<128x8xf32>
!keys = tensor<8x128xf32>
!scores = tensor<128x128xf32>
func.func @layers(%x: !rows, %k: !keys, %k1: !keys, %k2: !keys, %k3: !keys, %v: !rows) -> !rows {
  %none = arith.constant dense<0.0> : !scores
  %zeros = arith.constant dense<0.0> : !rows
  %room = tensor.empty() : !scores
  %s0 = linalg.matmul ins(%x, %k : !rows, !keys) outs(%none : !scores) -> !scores
  %p0 = linalg.softmax dimension(1) ins(%s0 : !scores) outs(%room : !scores) -> !scores
  %y0 = linalg.matmul ins(%p0, %v : !scores, !rows) outs(%zeros : !rows) -> !rows
  %s1 = linalg.matmul ins(%x, %k1 : !rows, !keys) outs(%none : !scores) -> !scores
  %p1 = linalg.softmax dimension(1) ins(%s1 : !scores) outs(%room : !scores) -> !scores
  %y1 = linalg.matmul ins(%p1, %y0 : !scores, !rows) outs(%zeros : !rows) -> !rows
  %s2 = linalg.matmul ins(%x, %k2 : !rows, !keys) outs(%none : !scores) -> !scores
  %p2 = linalg.softmax dimension(1) ins(%s2 : !scores) outs(%room : !scores) -> !scores
  %y2 = linalg.matmul ins(%p2, %y1 : !scores, !rows) outs(%zeros : !rows) -> !rows
  %s3 = linalg.matmul ins(%x, %k3 : !rows, !keys) outs(%none : !scores) -> !scores
  %p3 = linalg.softmax dimension(1) ins(%s3 : !scores) outs(%room : !scores) -> !scores
  %y3 = linalg.matmul ins(%p3, %y2 : !scores, !rows) outs(%zeros : !rows) -> !rows
  return %y3 : !rows
}
