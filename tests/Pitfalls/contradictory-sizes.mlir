// REQUIRES: pyopt
// RUN: pyopt %s --linalg-fuse-elementwise-ops --canonicalize --split-input-file | FileCheck %s

// Sizes that contradict each other, and a negative stride: the patterns decline.

// CHECK: linalg.transpose
// CHECK: tensor.expand_shape
func.func @main(%a: tensor<6x4xf32>) -> tensor<2x2x6xf32> {
  %e = tensor.empty() : tensor<4x6xf32>
  %c = linalg.transpose ins(%a : tensor<6x4xf32>) outs(%e : tensor<4x6xf32>) permutation = [1, 0]
  %d = tensor.expand_shape %c [[0, 1], [2]] output_shape [2, 2, 3] : tensor<4x6xf32> into tensor<2x2x6xf32>
  return %d : tensor<2x2x6xf32>
}

// -----

// CHECK: %[[PADDED:.*]] = tensor.pad
// CHECK: tensor.insert_slice %[[PADDED]]
func.func @main(%x: tensor<2xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<8xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %filled[0] [4] [-1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// CHECK: tensor.pad
// CHECK: tensor.expand_shape
func.func @main(%x: tensor<2x4xf32>, %zero: f32) -> tensor<7x2x2xf32> {
  %one = arith.constant 1 : index
  %padded = tensor.pad %x low[%one, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<2x4xf32> to tensor<7x4xf32>
  %r = tensor.expand_shape %padded [[0], [1, 2]] output_shape [7, 2, 2] : tensor<7x4xf32> into tensor<7x2x2xf32>
  return %r : tensor<7x2x2xf32>
}
