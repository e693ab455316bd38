// REQUIRES: pyopt
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s

// CHECK-LABEL: @from_rank_0
// CHECK: memref.expand_shape %arg0 [] output_shape [1, 1]
// CHECK-NEXT: memref.cast {{.*}} to memref<?x1xf32
func.func @from_rank_0(%t: tensor<f32>, %n: index) -> tensor<?x1xf32> {
  %r = tensor.expand_shape %t [] output_shape [%n, 1] : tensor<f32> into tensor<?x1xf32>
  return %r : tensor<?x1xf32>
}

// CHECK-LABEL: @to_rank_0
// CHECK-NEXT: memref.cast {{.*}} to memref<1x1xf32
// CHECK-NEXT: memref.collapse_shape
func.func @to_rank_0(%t: tensor<?x1xf32>) -> tensor<f32> {
  %r = tensor.collapse_shape %t [] : tensor<?x1xf32> into tensor<f32>
  return %r : tensor<f32>
}

// Its caller expects this type.
// CHECK-LABEL: @returns_a_cast
// CHECK-SAME: -> memref<?xi32>
func.func private @returns_a_cast(%m: memref<4xi32>) -> memref<?xi32> {
  %any = memref.cast %m : memref<4xi32> to memref<?xi32>
  return %any : memref<?xi32>
}

func.func @caller(%m: memref<4xi32>) {
  %any = call @returns_a_cast(%m) : (memref<4xi32>) -> memref<?xi32>
  return
}

// With the step of 2, the verifier would take the first dimension for the dropped one.
// CHECK-LABEL: @misleading_step
// CHECK: memref.subview %alloc[0, 0, 0, 0] [1, 1, 1, 5] [1, 1, 1, 1]
func.func @misleading_step(%i: index) -> f32 {
  %t = bufferization.alloc_tensor() : tensor<1x1x1x5xf32>
  %s = tensor.extract_slice %t[0, 0, 0, 0] [1, 1, 1, 5] [1, 2, 1, 1]
    : tensor<1x1x1x5xf32> to tensor<1x1x5xf32>
  %r = tensor.extract %s[%i, %i, %i] : tensor<1x1x5xf32>
  return %r : f32
}
