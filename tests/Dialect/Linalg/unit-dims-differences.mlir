// REQUIRES: pyopt
// RUN: pyopt %s --linalg-fold-unit-extent-dims --check-semantics | FileCheck %s

// Only the diagonal is written, so the rest of the init must survive.
// CHECK-LABEL: func @init_written_in_part
// CHECK-NEXT: linalg.generic {{.*}} outs(%arg0 : tensor<3x3xf32>)
func.func @init_written_in_part(%y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%y : tensor<3x3xf32>) {
  ^bb0(%out: f32):
    %1 = arith.negf %out : f32
    linalg.yield %1 : f32
  } -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// A result is as large as its init, which is not the map applied to the loops' sizes.
// CHECK-LABEL: func @size_under_a_sum
// CHECK: %[[SIZE:.*]] = tensor.dim %arg1, %c0
// CHECK-NEXT: return %[[SIZE]]
func.func @size_under_a_sum(%x: tensor<1x?xf32>, %y: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j floordiv 2)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<1x?xf32>) outs(%y : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  %size = tensor.dim %0, %c0 : tensor<?xf32>
  return %size : index
}

// The padding constant leaves the region before the op that held it goes.
// CHECK-LABEL: func @padding_defined_inside
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1.0
// CHECK: tensor.yield %[[ONE]]
// CHECK-NEXT: tensor<2xf32> to tensor<3xf32>
func.func @padding_defined_inside(%x: tensor<1x2xf32>) -> tensor<1x3xf32> {
  %0 = tensor.pad %x low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    %one = arith.constant 1.0 : f32
    tensor.yield %one : f32
  } : tensor<1x2xf32> to tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
