// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s
// REQUIRES: pyopt

// CHECK-LABEL: func @load_after_store(
//  CHECK-NEXT: bufferization.to_buffer
//  CHECK-NEXT: memref.store
//  CHECK-NEXT: memref.load
func.func @load_after_store(%t: tensor<f32>, %x: f32) -> f32 {
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %x, %0[] : memref<f32>
  %1 = memref.load %0[] : memref<f32>
  return %1 : f32
}

// -----

// CHECK-LABEL: func @memory_space(
//  CHECK-NEXT: bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
func.func @memory_space() -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %0 = bufferization.alloc_tensor(%c4) {memory_space = 1} : tensor<?xf32>
  return %0 : tensor<?xf32>
}
