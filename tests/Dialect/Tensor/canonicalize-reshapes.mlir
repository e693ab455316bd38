// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @there_and_back(
//  CHECK-NEXT: return %arg0
func.func @there_and_back(%t: tensor<?x4xf32>, %n: index) -> tensor<?x4xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// -----

// A 2x3 tensor may come back as 3x2.
// CHECK-LABEL: func @back_in_any_shape(
//  CHECK-NEXT: tensor.collapse_shape
//  CHECK-NEXT: tensor.expand_shape
func.func @back_in_any_shape(%t: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func @two_collapses(
//  CHECK-NEXT: tensor.collapse_shape %arg0 {{\[}}[0, 1, 2], [3]]
//  CHECK-NEXT: return %collapsed
func.func @two_collapses(%t: tensor<2x3x4x5xf32>) -> tensor<24x5xf32> {
  %0 = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<2x3x4x5xf32> into tensor<2x12x5xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x12x5xf32> into tensor<24x5xf32>
  return %1 : tensor<24x5xf32>
}

// -----

// CHECK-LABEL: func @two_expansions(
//  CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0, 1, 2]] output_shape [%arg1, 2, 3]
//  CHECK-NEXT: return %expanded
func.func @two_expansions(%t: tensor<?xf32>, %n: index) -> tensor<?x2x3xf32> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 6] : tensor<?xf32> into tensor<?x6xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %1 : tensor<?x2x3xf32>
}

// -----

// CHECK-LABEL: func @collapse_of_expansion(
//  CHECK-NEXT: arith.constant 2 : index
//  CHECK-NEXT: %0 = arith.muli %arg1, %c2
//  CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0, 1]] output_shape [%0, 3]
func.func @collapse_of_expansion(%t: tensor<?xf32>, %n: index) -> tensor<?x3xf32> {
  %0 = tensor.expand_shape %t [[0, 1, 2]] output_shape [%n, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func @groups_overlap(
//  CHECK-NEXT: tensor.expand_shape
//  CHECK-NEXT: tensor.collapse_shape
func.func @groups_overlap(%t: tensor<4x6xf32>) -> tensor<8x3xf32> {
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 2, 3] : tensor<4x6xf32> into tensor<4x2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<4x2x3xf32> into tensor<8x3xf32>
  return %1 : tensor<8x3xf32>
}

// -----

// CHECK-LABEL: func @expansion_of_collapse(
//  CHECK-NEXT: tensor.collapse_shape %arg0 {{\[}}[0, 1], [2, 3]]
//  CHECK-NEXT: return %collapsed
func.func @expansion_of_collapse(%t: tensor<?x5x2x3xf32>, %n: index) -> tensor<?x6xf32> {
  %0 = tensor.collapse_shape %t [[0, 1, 2, 3]] : tensor<?x5x2x3xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 6] : tensor<?xf32> into tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: func @through_casts(
//  CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [2, 2, 2]
//  CHECK-NEXT: tensor.cast %expanded : tensor<2x2x2xf32> to tensor<?x?x?xf32>
func.func @through_casts(%t: tensor<2x4xf32>) -> tensor<?x?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<2x4xf32> to tensor<?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %2 = tensor.expand_shape %1 [[0, 1, 2]] output_shape [%c2, %c2, %c2] : tensor<?xf32> into tensor<?x?x?xf32>
  return %2 : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: func @splat(
//  CHECK-NEXT: tensor.splat %arg0 : tensor<6xf32>
func.func @splat(%x: f32) -> tensor<6xf32> {
  %0 = tensor.splat %x : tensor<2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %1 : tensor<6xf32>
}

// -----

// CHECK-LABEL: func @to_own_sizes(
//  CHECK-NEXT: return %arg0
func.func @to_own_sizes(%t: tensor<?x4xf32>, %other: tensor<?xindex>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.dim %t, %c0 : tensor<?x4xf32>
  %1 = tensor.from_elements %0, %c4 : tensor<2xindex>
  %2 = tensor.reshape %t(%other) : (tensor<?x4xf32>, tensor<?xindex>) -> tensor<*xf32>
  %3 = tensor.reshape %2(%1) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  return %3 : tensor<?x4xf32>
}
