// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @constant_elements(
//  CHECK-NEXT: arith.constant dense<{{\[}}[1], [-2]]> : tensor<2x1xi8>
//  CHECK-NEXT: return %cst
func.func @constant_elements() -> tensor<2x1xi8> {
  %a = arith.constant 1 : i8
  %b = arith.constant -2 : i8
  %0 = tensor.from_elements %a, %b : tensor<2xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  return %1 : tensor<2x1xi8>
}

// -----

// CHECK-LABEL: func @splat_stays_one_element(
//  CHECK-NEXT: arith.constant dense<2.000000e+00> : tensor<1000000x1000000xf32>
//  CHECK-NEXT: return %cst
func.func @splat_stays_one_element(%i: index) -> tensor<1000000x1000000xf32> {
  %x = arith.constant 2.0 : f32
  %0 = tensor.splat %x : tensor<2000000x1000000xf32>
  %1 = tensor.insert %x into %0[%i, %i] : tensor<2000000x1000000xf32>
  %2 = tensor.extract_slice %1[%i, 0] [1000000, 1000000] [1, 1] : tensor<2000000x1000000xf32> to tensor<1000000x1000000xf32>
  return %2 : tensor<1000000x1000000xf32>
}

// -----

// CHECK-LABEL: func @dense_element(
//  CHECK-NEXT: arith.constant 4 : i32
func.func @dense_element() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %1 = tensor.extract %0[%c1, %c0] : tensor<2x3xi32>
  return %1 : i32
}

// -----

// CHECK-LABEL: func @sparse_elements(
//  CHECK-NEXT: arith.constant dense<[8, 0]>
func.func @sparse_elements() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.constant sparse<[[0, 0], [1, 0]], [7, 8]> : tensor<2x3xi32>
  %1 = tensor.extract %0[%c1, %c0] : tensor<2x3xi32>
  %2 = tensor.extract %0[%c0, %c1] : tensor<2x3xi32>
  %3 = tensor.from_elements %1, %2 : tensor<2xi32>
  return %3 : tensor<2xi32>
}

// -----

// CHECK-LABEL: func @given_element(
//  CHECK-NEXT: return %arg1
func.func @given_element(%a: f32, %b: f32, %t: tensor<4xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %0 = tensor.from_elements %a, %b : tensor<2xf32>
  %1 = tensor.extract %0[%c1] : tensor<2xf32>
  %2 = tensor.insert %1 into %t[%c1] : tensor<4xf32>
  %3 = tensor.extract %2[%c1] : tensor<4xf32>
  return %3 : f32
}

// -----

// CHECK-LABEL: func @element_out_of_bounds(
//  CHECK-NEXT: arith.constant 1
//  CHECK-NEXT: tensor.from_elements
//  CHECK-NEXT: tensor.extract
func.func @element_out_of_bounds(%a: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %0 = tensor.from_elements %a : tensor<1xf32>
  %1 = tensor.extract %0[%c1] : tensor<1xf32>
  return %1 : f32
}

// -----

// CHECK-LABEL: func @element_before_casts(
//  CHECK-NEXT: tensor.extract %arg0[%arg1] : tensor<?xi32>
//  CHECK-NEXT: arith.index_cast %extracted : i32 to index
func.func @element_before_casts(%t: tensor<?xi32>, %i: index) -> index {
  %0 = arith.index_cast %t : tensor<?xi32> to tensor<?xindex>
  %1 = tensor.cast %0 : tensor<?xindex> to tensor<4xindex>
  %2 = tensor.extract %1[%i] : tensor<4xindex>
  return %2 : index
}

// -----

// CHECK-LABEL: func @generated_element(
//  CHECK-NEXT: memref.load %arg0[%arg1]
//  CHECK-NEXT: return %0
func.func @generated_element(%m: memref<?xf32>, %j: index) -> f32 {
  %c8 = arith.constant 8 : index
  %0 = tensor.generate %c8 {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<?xf32>
    tensor.yield %x : f32
  } : tensor<?xf32>
  %1 = tensor.extract %0[%j] : tensor<?xf32>
  return %1 : f32
}

// -----

// CHECK-LABEL: func @generator_with_effects(
//  CHECK-NEXT: tensor.generate
//       CHECK: tensor.extract %generated[%arg2]
func.func @generator_with_effects(%m: memref<f32>, %x: f32, %j: index) -> f32 {
  %0 = tensor.generate {
  ^bb0(%i: index):
    memref.store %x, %m[] : memref<f32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  %1 = tensor.extract %0[%j] : tensor<4xf32>
  return %1 : f32
}
