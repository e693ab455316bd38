// RUN: pyopt %s --test-linalg-transform-patterns=test-bubble-up-extract-slice-op-pattern | FileCheck %s

// CHECK-LABEL: func @matmul
// CHECK-DAG: %[[A:.+]] = tensor.extract_slice %arg0[%arg3, 0] [2, %dim] [1, 1]
// CHECK-DAG: %[[B:.+]] = tensor.extract_slice %arg1[0, 5] [%dim, 3] [1, 1]
// CHECK-DAG: %[[C:.+]] = tensor.extract_slice %arg2[%arg3, 5] [2, 3] [1, 1]
// CHECK: %[[PART:.+]] = linalg.matmul ins(%[[A]], %[[B]] : {{.*}}) outs(%[[C]] :
// CHECK: return %[[PART]]
func.func @matmul(%a: tensor<9x?xf32>, %b: tensor<?x8xf32>, %c: tensor<9x8xf32>, %row: index) -> tensor<2x3xf32> {
  %all = linalg.matmul ins(%a, %b : tensor<9x?xf32>, tensor<?x8xf32>) outs(%c : tensor<9x8xf32>) -> tensor<9x8xf32>
  %part = tensor.extract_slice %all[%row, 5] [2, 3] [1, 1] : tensor<9x8xf32> to tensor<2x3xf32>
  return %part : tensor<2x3xf32>
}

// CHECK-LABEL: func @scaled_and_shifted
// CHECK: tensor.extract_slice %arg0[1, 10] [2, 8] [1, 1]
func.func @scaled_and_shifted(%a: tensor<3x24xf32>, %c: tensor<3x12xf32>) -> tensor<2x4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j * 2 + 1)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x24xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, 4] [1, 1] : tensor<3x12xf32> to tensor<2x4xf32>
  return %part : tensor<2x4xf32>
}

// CHECK-LABEL: func @strided
// CHECK: %[[ALL:.+]] = linalg.generic
// CHECK: tensor.extract_slice %[[ALL]]
func.func @strided(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>) -> tensor<2x4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [2, 4] [1, 2] : tensor<3x12xf32> to tensor<2x4xf32>
  return %part : tensor<2x4xf32>
}

// CHECK-LABEL: func @rank_reducing
// CHECK: %[[ALL:.+]] = linalg.generic
// CHECK: tensor.extract_slice %[[ALL]]
func.func @rank_reducing(%a: tensor<3x12xf32>, %c: tensor<3x12xf32>) -> tensor<4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x12xf32>) outs(%c : tensor<3x12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x12xf32>
  %part = tensor.extract_slice %all[1, 5] [1, 4] [1, 1] : tensor<3x12xf32> to tensor<4xf32>
  return %part : tensor<4xf32>
}
