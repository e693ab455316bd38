// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @chain(
//  CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<4x?xf32> to tensor<?x8xf32>
func.func @chain(%t: tensor<4x?xf32>) -> tensor<?x8xf32> {
  %0 = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<?x8xf32>
  return %1 : tensor<?x8xf32>
}

// -----

// The middle type says that the size is 4, and neither of the others does.
// CHECK-LABEL: func @chain_with_a_claim(
//  CHECK-NEXT: tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
//  CHECK-NEXT: tensor.cast %cast : tensor<4xf32> to tensor<*xf32>
func.func @chain_with_a_claim(%t: tensor<?xf32>) -> tensor<*xf32> {
  %0 = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %1 = tensor.cast %0 : tensor<4xf32> to tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @bitcast_there_and_back(
//  CHECK-NEXT: return %arg0
func.func @bitcast_there_and_back(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi32>
  %1 = tensor.bitcast %0 : tensor<4xi32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @destination(
//  CHECK-NEXT: tensor.insert %arg1 into %arg0[%arg2] : tensor<4xf32>
//  CHECK-NEXT: tensor.cast %inserted : tensor<4xf32> to tensor<?xf32>
func.func @destination(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @concat(
//  CHECK-NEXT: tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x8xf32>
//  CHECK-NEXT: tensor.concat dim(0) %cast, %arg1 : (tensor<2x8xf32>, tensor<3x8xf32>) -> tensor<5x8xf32>
//  CHECK-NEXT: tensor.cast %concat : tensor<5x8xf32> to tensor<?x?xf32>
func.func @concat(%a: tensor<2x?xf32>, %b: tensor<3x8xf32>) -> tensor<?x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x8xf32>) -> tensor<?x?xf32>
  %1 = tensor.concat dim(1) %0 : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: func @empty(
//  CHECK-NEXT: tensor.empty(%arg0) : tensor<3x4x?xf32>
//  CHECK-NEXT: return %0
func.func @empty(%n: index) -> tensor<3x4x?xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.empty(%c3, %n, %n) : tensor<?x?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?x?xf32> to tensor<3x4x?xf32>
  return %1 : tensor<3x4x?xf32>
}

// -----

// CHECK-LABEL: func @negative_size_stays_a_value(
//  CHECK-NEXT: arith.constant -1
//  CHECK-NEXT: tensor.empty(%c-1) : tensor<?xf32>
func.func @negative_size_stays_a_value() -> tensor<?xf32> {
  %c = arith.constant -1 : index
  %0 = tensor.empty(%c) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @size_through_producers(
//  CHECK-NEXT: return %arg0
func.func @size_through_producers(%n: index, %x: f32) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%n) : tensor<2x?xf32>
  %1 = tensor.insert %x into %0[%c1, %c1] : tensor<2x?xf32>
  %2 = tensor.cast %1 : tensor<2x?xf32> to tensor<*xf32>
  %3 = tensor.dim %2, %c1 : tensor<*xf32>
  return %3 : index
}

// -----

// CHECK-LABEL: func @size_of_slice(
//  CHECK-NEXT: return %arg1
func.func @size_of_slice(%t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[2] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// -----

// CHECK-LABEL: func @size_of_reshape(
//  CHECK-NEXT: tensor.extract %arg1[%arg2]
//  CHECK-NEXT: arith.index_cast %extracted : i32 to index
func.func @size_of_reshape(%t: tensor<*xf32>, %sizes: tensor<?xi32>, %i: index) -> index {
  %0 = tensor.reshape %t(%sizes) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %1 = tensor.dim %0, %i : tensor<*xf32>
  return %1 : index
}

// -----

// CHECK-LABEL: func @size_beyond_rank(
//  CHECK-NEXT: arith.constant 2 : index
//  CHECK-NEXT: tensor.dim %arg0, %c2
func.func @size_beyond_rank(%t: tensor<4x5xf32>) -> index {
  %0 = tensor.rank %t : tensor<4x5xf32>
  %1 = tensor.dim %t, %0 : tensor<4x5xf32>
  return %1 : index
}
