// REQUIRES: pyopt
// RUN: pyopt %s --linalg-bubble-up-extract-slice --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @strided_row
// CHECK: tensor.extract_slice %arg0[1, 5] [1, 4] [1, 2]
// CHECK: %[[PART:.+]] = linalg.generic
// CHECK:   %[[LOCAL:.+]] = linalg.index 1
// CHECK:   affine.apply affine_map<()[s0] -> (s0 * 2 + 5)>()[%[[LOCAL]]]
// CHECK: tensor.collapse_shape %[[PART]] {{.*}} : tensor<1x4xf32> into tensor<4xf32>
func.func @strided_row(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>) -> tensor<4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %f = arith.sitofp %n : i32 to f32
    %s = arith.mulf %x, %f : f32
    linalg.yield %s : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [1, 4] [1, 2] : tensor<3x12xf32> to tensor<4xf32>
  return %part : tensor<4xf32>
}

// Every other output of a convolution is a convolution with twice the stride.
// CHECK-LABEL: func @strided_convolution
// CHECK: tensor.extract_slice %arg0[1] [7] [1]
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 * 2 + d1)>
func.func @strided_convolution(%a: tensor<10xf32>, %w: tensor<3xf32>, %c: tensor<8xf32>) -> tensor<3xf32> {
  %all = linalg.conv_1d ins(%a, %w : tensor<10xf32>, tensor<3xf32>) outs(%c : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %all[1] [3] [2] : tensor<8xf32> to tensor<3xf32>
  return %part : tensor<3xf32>
}

// CHECK-LABEL: func @type_is_kept
// CHECK: tensor.cast %{{.+}} : tensor<2x4xf32> to tensor<2x?xf32>
func.func @type_is_kept(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>) -> tensor<2x?xf32> {
  %four = arith.constant 4 : index
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, %four] [1, 1] : tensor<3x12xf32> to tensor<2x?xf32>
  return %part : tensor<2x?xf32>
}

// CHECK-LABEL: func @reversed_loop_left_whole
// CHECK: tensor.extract_slice %arg0[1, 0] [2, 12] [1, 1]
func.func @reversed_loop_left_whole(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>) -> tensor<2x12xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 11 - j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 0] [2, 12] [1, 1] : tensor<3x12xf32> to tensor<2x12xf32>
  return %part : tensor<2x12xf32>
}

// CHECK-LABEL: func @reversed_loop_cut
// CHECK: %[[ALL:.+]] = linalg.generic
// CHECK: tensor.extract_slice %[[ALL]]
func.func @reversed_loop_cut(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>) -> tensor<2x4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 11 - j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, 4] [1, 1] : tensor<3x12xf32> to tensor<2x4xf32>
  return %part : tensor<2x4xf32>
}

// CHECK-LABEL: func @unaligned_quotient
// CHECK: %[[ALL:.+]] = linalg.generic
// CHECK: tensor.extract_slice %[[ALL]]
func.func @unaligned_quotient(%a: tensor<3x6xf32>, %c: tensor<3x12xf32>) -> tensor<2x4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j floordiv 2)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x6xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, 4] [1, 1] : tensor<3x12xf32> to tensor<2x4xf32>
  return %part : tensor<2x4xf32>
}

// CHECK-LABEL: func @empty
// CHECK: %[[ALL:.+]] = linalg.generic
// CHECK: tensor.extract_slice %[[ALL]]
func.func @empty(%a: tensor<3x24xf32>, %c: tensor<3x12xf32>) -> tensor<2x0xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j * 2)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x24xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, 0] [1, 1] : tensor<3x12xf32> to tensor<2x0xf32>
  return %part : tensor<2x0xf32>
}

// CHECK-LABEL: func @effects
// CHECK: %[[ALL:.+]] = linalg.generic
// CHECK: tensor.extract_slice %[[ALL]]
func.func @effects(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>, %log: memref<f32>) -> tensor<2x4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    memref.store %x, %log[] : memref<f32>
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, 4] [1, 1] : tensor<3x12xf32> to tensor<2x4xf32>
  return %part : tensor<2x4xf32>
}
