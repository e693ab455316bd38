// REQUIRES: pyopt
// RUN: pyopt %s --optimize-for-cpu="vector-bits=256 registers=16" | FileCheck %s

// torch-mlir's attention is one kernel.
// CHECK-LABEL: func.func @attend(
// CHECK:         call @attend_kernel0
// CHECK-NOT:     call
// CHECK:         return
func.func @attend(%q: tensor<4x256x64xf32>, %k: tensor<4x256x64xf32>, %v: tensor<4x256x64xf32>, %mask: tensor<4x256x256xi1>) -> tensor<4x256x64xf32> {
  %empty = tensor.empty() : tensor<4x256x64xf32>
  %r = tm_tensor.attention ins(%q, %k, %v, %mask : tensor<4x256x64xf32>, tensor<4x256x64xf32>, tensor<4x256x64xf32>, tensor<4x256x256xi1>) outs(%empty : tensor<4x256x64xf32>) -> tensor<4x256x64xf32>
  return %r : tensor<4x256x64xf32>
}
