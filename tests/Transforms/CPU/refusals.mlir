// REQUIRES: pyopt
// RUN: pyopt %s --linalg-block-contractions --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: not pyopt %s --optimize-for-cpu=vector-bits=-8 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: error: vector-bits must be from 0 to 4096, and registers not negative

// CHECK: linalg.matmul
// WHY: it works on memrefs
func.func @buffers(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// CHECK: linalg.matvec
// WHY: no element of one factor meets a row of the other, so blocks gain nothing
func.func @matvec(%a: tensor<4x4xf32>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<4x4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: linalg.matmul
// WHY: it has no iterations
func.func @empty(%a: tensor<4x0xf32>, %b: tensor<0x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x0xf32>, tensor<0x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK: linalg.matmul
// WHY: no vector holds f80
func.func @wide(%a: tensor<4x4xf80>) -> tensor<4x4xf80> {
  %r = linalg.matmul ins(%a, %a : tensor<4x4xf80>, tensor<4x4xf80>) outs(%a : tensor<4x4xf80>) -> tensor<4x4xf80>
  return %r : tensor<4x4xf80>
}
