// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @by_nothing(
//  CHECK-NEXT: tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
func.func @by_nothing(%t: tensor<?xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @same_shape(
//  CHECK-NEXT: return %arg0
func.func @same_shape(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  %0 = tensor.pad %t low[%n] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @nofold(
//  CHECK-NEXT: tensor.pad %arg0 nofold
func.func @nofold(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @constants_and_cast(
//  CHECK-NEXT: tensor.pad %arg0 low[1] high[2]
//       CHECK: tensor<4xf32> to tensor<7xf32>
//  CHECK-NEXT: tensor.cast %padded
func.func @constants_and_cast(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[%c1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_of_result(
//  CHECK-NEXT: tensor.pad %arg0
//       CHECK: tensor<?xf32> to tensor<8xf32>
//  CHECK-NEXT: return %padded
func.func @cast_of_result(%t: tensor<?xf32>, %x: f32) -> tensor<8xf32> {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

// CHECK-LABEL: func @twice(
//  CHECK-NEXT: %0 = affine.apply #map()[%arg2]
//  CHECK-NEXT: tensor.pad %arg0 low[4] high[%0]
func.func @twice(%t: tensor<?xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[3] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @twice_with_other_values(
//  CHECK-NEXT: tensor.pad %arg0 low[1] high[2]
//       CHECK: tensor.pad %padded low[3] high[4]
func.func @twice_with_other_values(%t: tensor<?xf32>, %x: f32, %y: f32) -> tensor<?xf32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[3] high[4] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @rows_then_columns(
//  CHECK-NEXT: arith.constant
//  CHECK-NEXT: tensor.extract_slice %arg0[2, 3] [%arg1, %arg1] [1, 1]
//  CHECK-NEXT: tensor.pad %extracted_slice low[0, 0] high[%arg2, %arg2]
func.func @rows_then_columns(%t: tensor<9x9xf32>, %n: index, %rest: index) -> tensor<4x4xf32> {
  %x = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %t[2, 0] [%n, 9] [1, 1] : tensor<9x9xf32> to tensor<?x9xf32>
  %1 = tensor.pad %0 low[0, 0] high[%rest, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x9xf32> to tensor<4x9xf32>
  %2 = tensor.extract_slice %1[0, 3] [4, %n] [1, 1] : tensor<4x9xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %rest] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}
