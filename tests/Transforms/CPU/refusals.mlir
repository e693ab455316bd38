// REQUIRES: pyopt
// RUN: pyopt %s --optimize-for-cpu --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s --convert-elementwise-to-linalg --linalg-walk-along-rows --linalg-evaluate-constants \
// RUN:   --linalg-fold-scales --explain=all 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: not pyopt %s --optimize-for-cpu=vector-bits=-8 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: error: vector-bits must be from 0 to 4096, and registers not negative

// CHECK-LABEL: func.func @buffers
// CHECK:         linalg.matmul
// WHY: remark: {{.*}} it works on memrefs
func.func @buffers(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// CHECK-LABEL: func.func @wide
// CHECK:         linalg.generic
// WHY: remark: {{.*}} no vector holds f80
func.func @wide(%a: tensor<4x4xf80>) -> tensor<4x4xf80> {
  %r = linalg.matmul ins(%a, %a : tensor<4x4xf80>, tensor<4x4xf80>) outs(%a : tensor<4x4xf80>) -> tensor<4x4xf80>
  return %r : tensor<4x4xf80>
}

// A lane past the end would divide by zero.
// CHECK-LABEL: func.func @quotients
// CHECK:         arith.divsi {{.*}} : i32
// WHY: remark: {{.*}} 'arith.divsi' may not run in lanes that are not needed
func.func @quotients(%a: tensor<5xi32>, %b: tensor<5xi32>) -> tensor<5xi32> {
  %r = arith.divsi %a, %b : tensor<5xi32>
  return %r : tensor<5xi32>
}

// The assertion must still fail when the program runs.
// CHECK-LABEL: func.func @failing_constant
// CHECK:         cf.assert
// WHY: remark: {{.*}} its body has 'cf.assert'
// ALL: running it fails
func.func @failing_constant() -> tensor<2xi1> {
  %flags = arith.constant dense<[true, false]> : tensor<2xi1>
  %r = linalg.map ins(%flags : tensor<2xi1>) outs(%flags : tensor<2xi1>) (%flag: i1, %out: i1) {
    cf.assert %flag, "not set"
    linalg.yield %flag : i1
  }
  return %r : tensor<2xi1>
}

// With a weight of 0, an infinite input would give NaN.
// WHY-NOT: remark
// ALL: a scaled weight would be zero or not finite
func.func @vanishing_weights(%x: tensor<2xf32>) -> tensor<2xf32> {
  %weights = arith.constant dense<[[1.0e-30, 1.0], [1.0, 1.0]]> : tensor<2x2xf32>
  %scale = arith.constant dense<[1.0e-30, 2.0]> : tensor<2xf32>
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %y = linalg.vecmat ins(%x, %weights : tensor<2xf32>, tensor<2x2xf32>) outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  %r = arith.mulf %y, %scale : tensor<2xf32>
  return %r : tensor<2xf32>
}

// A plain fill is as fast as a kernel, so it gets no remark.
func.func @spread(%x: tensor<4xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %r = tensor.insert_slice %x into %zeros[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// Weights that the file leaves out are packed when the program runs.
// CHECK:       vector.outerproduct
// CHECK-LABEL: func.func @left_out
// CHECK:         dense_resource<weights>
func.func @left_out(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %weights = arith.constant dense_resource<weights> : tensor<8x8xf32>
  %r = linalg.matmul ins(%x, %weights : tensor<8x8xf32>, tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
