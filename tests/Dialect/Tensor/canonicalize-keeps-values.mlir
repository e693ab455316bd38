// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s
// REQUIRES: pyopt

// The last dimension is the one that goes, though the first has size 1 too.
// CHECK-LABEL: func @extraction_drops_the_same_dimension(
//  CHECK-NEXT: tensor.extract_slice %arg0[1, 1, 1] [1, 4, 1] [1, 1, 1] : tensor<4x6x3xf32> to tensor<1x4xf32>
func.func @extraction_drops_the_same_dimension(%t: tensor<4x6x3xf32>) -> tensor<1x?xf32> {
  %c4 = arith.constant 4 : index
  %0 = tensor.extract_slice %t[1, 1, 1] [1, %c4, 1] [1, 1, 1] : tensor<4x6x3xf32> to tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: func @insertion_drops_the_same_dimension(
//  CHECK-NEXT: tensor.cast %arg0 : tensor<?x?xf32> to tensor<1x?xf32>
func.func @insertion_drops_the_same_dimension(%part: tensor<?x?xf32>, %t: tensor<4x6x3xf32>, %n: index) -> tensor<4x6x3xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.insert_slice %part into %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<?x?xf32> into tensor<4x6x3xf32>
  return %0 : tensor<4x6x3xf32>
}

// -----

// CHECK-LABEL: func @no_constant_of_dynamic_shape(
//  CHECK-NEXT: arith.constant dense<1> : tensor<i32>
//  CHECK-NEXT: tensor.expand_shape
func.func @no_constant_of_dynamic_shape(%n: index) -> tensor<?xi32> {
  %0 = arith.constant dense<1> : tensor<i32>
  %1 = tensor.expand_shape %0 [] output_shape [%n] : tensor<i32> into tensor<?xi32>
  return %1 : tensor<?xi32>
}

// -----

// CHECK-LABEL: func @read_stays_before_write(
//  CHECK-NEXT: tensor.generate
//       CHECK: memref.store
//  CHECK-NEXT: tensor.extract %generated
func.func @read_stays_before_write(%m: memref<4xf32>, %y: f32, %j: index) -> f32 {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  memref.store %y, %m[%j] : memref<4xf32>
  %1 = tensor.extract %0[%j] : tensor<4xf32>
  return %1 : f32
}

// -----

// CHECK-LABEL: func @padding_that_shifts(
//  CHECK-NEXT: tensor.pad %arg0 low[1] high[-1]
func.func @padding_that_shifts(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @casts_that_hide_a_contradiction(
//  CHECK-NEXT: tensor.cast
//  CHECK-NEXT: tensor.cast
//  CHECK-NEXT: bufferization.materialize_in_destination %cast in %cast_0
func.func @casts_that_hide_a_contradiction(%a: tensor<4xf32>, %b: tensor<5xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %b : tensor<5xf32> to tensor<?xf32>
  %2 = bufferization.materialize_in_destination %0 in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// The size is 6 only if the condition holds.
// CHECK-LABEL: func @cast_of_pad_under_a_condition
// CHECK: tensor<?xf32> to tensor<?xf32>
// CHECK: tensor.cast
func.func @cast_of_pad_under_a_condition(%a: tensor<?xf32>, %other: tensor<6xf32>, %s: f32, %fits: i1) -> tensor<6xf32> {
  %0 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %s : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = scf.if %fits -> tensor<6xf32> {
    %six = tensor.cast %0 : tensor<?xf32> to tensor<6xf32>
    scf.yield %six : tensor<6xf32>
  } else {
    scf.yield %other : tensor<6xf32>
  }
  return %1 : tensor<6xf32>
}
