// RUN: pyopt %s --convert-linalg-to-affine-loops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @convolution
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %dim = memref.dim %arg2, %c0
// CHECK-NEXT: affine.for %arg3 = 0 to %dim {
// CHECK-NEXT:   affine.for %arg4 = 0 to 3 {
// CHECK-NEXT:     %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%arg3, %arg4)
// CHECK-NEXT:     %1 = affine.load %arg0[%0]
// CHECK-NEXT:     %2 = affine.load %arg1[%arg4]
// CHECK-NEXT:     %3 = affine.load %arg2[%arg3]
// CHECK-NEXT:     %4 = arith.mulf %1, %2
// CHECK-NEXT:     %5 = arith.addf %3, %4
// CHECK-NEXT:     affine.store %5, %arg2[%arg3]
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @convolution(%in: memref<?xf32>, %filter: memref<3xf32>, %out: memref<?xf32>) {
  linalg.conv_1d ins(%in, %filter : memref<?xf32>, memref<3xf32>) outs(%out : memref<?xf32>)
  return
}
