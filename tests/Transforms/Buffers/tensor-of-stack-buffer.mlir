// REQUIRES: pyopt
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s
// RUN: pyopt-run %s --native | FileCheck %s --check-prefix=VALUES

// CHECK-LABEL: @returned
// CHECK-NEXT: memref.alloc()
func.func @returned(%x: f32) -> tensor<4xf32> {
  %m = memref.alloca() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}

// CHECK-LABEL: @only_read
// CHECK-NEXT: memref.alloca()
func.func @only_read(%x: f32) -> f32 {
  %m = memref.alloca() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %t = bufferization.to_tensor %m restrict : memref<f32> to tensor<f32>
  %y = tensor.extract %t[] : tensor<f32>
  return %y : f32
}

// VALUES: [1.0, 1.0, 1.0, 1.0]
// VALUES: [2.0, 2.0, 2.0, 2.0]
func.func @main() -> (tensor<4xf32>, tensor<4xf32>) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %a = call @returned(%one) : (f32) -> tensor<4xf32>
  %b = call @returned(%two) : (f32) -> tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
