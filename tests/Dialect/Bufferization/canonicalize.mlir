// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @tensor_round_trip(
//  CHECK-NEXT: return %arg0
func.func @tensor_round_trip(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @written_meanwhile(
//  CHECK-NEXT: bufferization.to_buffer
//  CHECK-NEXT: memref.store
//  CHECK-NEXT: bufferization.to_tensor
func.func @written_meanwhile(%t: tensor<f32>, %x: f32) -> tensor<f32> {
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %x, %0[] : memref<f32>
  %1 = bufferization.to_tensor %0 : memref<f32> to tensor<f32>
  return %1 : tensor<f32>
}

// -----

// CHECK-LABEL: func @vaguer_layout(
//  CHECK-NEXT: memref.cast %arg0
func.func @vaguer_layout(%m: memref<4xf32>) -> memref<4xf32, strided<[?]>> {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32, strided<[?]>>
  return %1 : memref<4xf32, strided<[?]>>
}

// -----

// CHECK-LABEL: func @stricter_layout(
//  CHECK-NEXT: arith.constant 0
//  CHECK-NEXT: memref.dim %arg0, %c0
//  CHECK-NEXT: memref.alloc(%dim)
//  CHECK-NEXT: memref.copy %arg0, %alloc
func.func @stricter_layout(%m: memref<?xf32, strided<[?]>>) -> memref<?xf32> {
  %0 = bufferization.to_tensor %m : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32>
  return %1 : memref<?xf32>
}

// -----

// CHECK-LABEL: func @buffer_of_cast(
//  CHECK-NEXT: bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
//  CHECK-NEXT: memref.cast %0
func.func @buffer_of_cast(%t: tensor<4xf32>) -> memref<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<?xf32> to memref<?xf32>
  return %1 : memref<?xf32>
}

// -----

// CHECK-LABEL: func @queries(
//  CHECK-NEXT: tensor.dim %arg0, %arg1
//  CHECK-NEXT: tensor.extract %arg0[%dim]
func.func @queries(%t: tensor<?xf32>, %i: index) -> f32 {
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %1 = memref.dim %0, %i : memref<?xf32>
  %2 = memref.load %0[%1] : memref<?xf32>
  return %2 : f32
}

// -----

// CHECK-LABEL: func @allocation(
//  CHECK-NEXT: bufferization.alloc_tensor(%arg0) : tensor<1x?xf32>
//  CHECK-NEXT: return %arg0
func.func @allocation(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = bufferization.alloc_tensor(%c1, %n) : tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}
