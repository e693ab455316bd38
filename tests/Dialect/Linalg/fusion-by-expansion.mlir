// RUN: pyopt %s --split-input-file --mlir-print-local-scope --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-expansion | FileCheck %s

// CHECK-LABEL: @collapsed_input
// CHECK: ins(%arg0 : tensor<2x2x3xf32>)
// CHECK: affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 3)>
// CHECK: tensor.collapse_shape
func.func @collapsed_input(%a: tensor<2x2x3xf32>, %b: tensor<2x6xf32>) -> tensor<2x6xf32> {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<2x2x3xf32> into tensor<2x6xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<2x6xf32>) outs(%b : tensor<2x6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %i = linalg.index 1 : index
    %n = arith.index_cast %i : index to i32
    %r = arith.sitofp %n : i32 to f32
    linalg.yield %r : f32
  } -> tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @pad_of_collapse
// CHECK: tensor.pad %arg0 low[1, 0, 0]
// CHECK: tensor.collapse_shape
func.func @pad_of_collapse(%a: tensor<2x2x3xf32>, %s: f32) -> tensor<3x6xf32> {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<2x2x3xf32> into tensor<2x6xf32>
  %1 = tensor.pad %0 low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %s : f32
  } : tensor<2x6xf32> to tensor<3x6xf32>
  return %1 : tensor<3x6xf32>
}

// -----

// CHECK-LABEL: @expand_of_pad
// CHECK: tensor.expand_shape %arg0
// CHECK: tensor.pad %expanded low[1, 0, 0]
func.func @expand_of_pad(%a: tensor<2x6xf32>, %s: f32) -> tensor<3x2x3xf32> {
  %0 = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %s : f32
  } : tensor<2x6xf32> to tensor<3x6xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [3, 2, 3] : tensor<3x6xf32> into tensor<3x2x3xf32>
  return %1 : tensor<3x2x3xf32>
}
