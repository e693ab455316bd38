// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @static(
//  CHECK-NEXT: shape.const_shape [2, 3] : tensor<2xindex>
//  CHECK-NEXT: tensor.cast %0
func.func @static(%t: tensor<2x3xf32>) -> tensor<?xindex> {
  %0 = shape.shape_of %t : tensor<2x3xf32> -> tensor<?xindex>
  return %0 : tensor<?xindex>
}

// -----

// CHECK-LABEL: func @extents(
//  CHECK-NEXT: shape.const_shape [2, 3] : tensor<2xindex>
func.func @extents(%t: tensor<2x3xf32>) -> tensor<2xindex> {
  %0 = shape.shape_of %t : tensor<2x3xf32> -> tensor<2xindex>
  %1 = shape.to_extent_tensor %0 : tensor<2xindex> -> tensor<2xindex>
  return %1 : tensor<2xindex>
}

// -----

// CHECK-LABEL: func @cast(
//  CHECK-NEXT: shape.shape_of %arg0 : tensor<?x3xf32> -> tensor<2xindex>
func.func @cast(%t: tensor<?x3xf32>) -> tensor<2xindex> {
  %0 = shape.shape_of %t : tensor<?x3xf32> -> tensor<?xindex>
  %1 = tensor.cast %0 : tensor<?xindex> to tensor<2xindex>
  return %1 : tensor<2xindex>
}

// -----

// CHECK-LABEL: func @one_size(
//  CHECK-NEXT: tensor.dim %arg0, %arg1
func.func @one_size(%t: tensor<*xf32>, %i: index) -> index {
  %0 = shape.shape_of %t : tensor<*xf32> -> tensor<?xindex>
  %1 = tensor.extract %0[%i] : tensor<?xindex>
  return %1 : index
}

// -----

// CHECK-LABEL: func @reshaped(
//  CHECK-NEXT: tensor.cast %arg1
func.func @reshaped(%t: tensor<*xf32>, %sizes: tensor<2xindex>) -> tensor<?xindex> {
  %0 = tensor.reshape %t(%sizes) : (tensor<*xf32>, tensor<2xindex>) -> tensor<*xf32>
  %1 = shape.shape_of %0 : tensor<*xf32> -> tensor<?xindex>
  return %1 : tensor<?xindex>
}
