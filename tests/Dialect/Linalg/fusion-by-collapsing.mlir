// RUN: pyopt %s --split-input-file --mlir-print-local-scope --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-collapsing | FileCheck %s

// CHECK-LABEL: @expanded_input
// CHECK: ins(%arg0 : tensor<2x6xf32>)
// CHECK: arith.divsi
// CHECK: tensor.expand_shape
func.func @expanded_input(%a: tensor<2x6xf32>, %b: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %0 = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xf32> into tensor<2x2x3xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%0 : tensor<2x2x3xf32>) outs(%b : tensor<2x2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %i = linalg.index 1 : index
    %n = arith.index_cast %i : index to i32
    %r = arith.sitofp %n : i32 to f32
    linalg.yield %r : f32
  } -> tensor<2x2x3xf32>
  return %1 : tensor<2x2x3xf32>
}

// -----

// CHECK-LABEL: @transposed_group_stays
// CHECK: tensor.expand_shape
// CHECK: ins(%expanded : tensor<2x2x3xf32>)
func.func @transposed_group_stays(%a: tensor<2x6xf32>, %b: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %0 = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xf32> into tensor<2x2x3xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, k, j)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%0 : tensor<2x2x3xf32>) outs(%b : tensor<2x3x2xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}

// -----

// CHECK-LABEL: @pad_of_expand
// CHECK: tensor.pad %arg0 low[1, 0]
// CHECK: tensor.expand_shape
func.func @pad_of_expand(%a: tensor<2x6xf32>, %s: f32) -> tensor<3x2x3xf32> {
  %0 = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xf32> into tensor<2x2x3xf32>
  %1 = tensor.pad %0 low[1, 0, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %s : f32
  } : tensor<2x2x3xf32> to tensor<3x2x3xf32>
  return %1 : tensor<3x2x3xf32>
}

// -----

// CHECK-LABEL: @collapse_of_pad
// CHECK: tensor.collapse_shape %arg0
// CHECK: tensor.pad %collapsed low[1, 0]
func.func @collapse_of_pad(%a: tensor<2x2x3xf32>, %s: f32) -> tensor<3x6xf32> {
  %0 = tensor.pad %a low[1, 0, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %s : f32
  } : tensor<2x2x3xf32> to tensor<3x2x3xf32>
  %1 = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<3x2x3xf32> into tensor<3x6xf32>
  return %1 : tensor<3x6xf32>
}
