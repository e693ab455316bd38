// RUN: pyopt %s --affine-scalrep --affine-loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: func @through_a_temporary
// CHECK-NEXT: %0 = affine.load %arg0[0]
// CHECK-NEXT: %1 = affine.load %arg0[0]
// CHECK-NEXT: %2 = arith.mulf %0, %1
// CHECK-NEXT: affine.for %arg2 = 0 to 8 {
// CHECK-NEXT:   affine.store %0, %arg1[%arg2]
// CHECK-NEXT:   affine.store %2, %arg1[%arg2]
// CHECK-NEXT: }
func.func @through_a_temporary(%in: memref<8xf32>, %out: memref<8xf32>) {
  %t = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %first = affine.load %in[0] : memref<8xf32>
    affine.store %first, %t[%i] : memref<8xf32>
    affine.store %first, %out[%i] : memref<8xf32>
    %x = affine.load %t[%i] : memref<8xf32>
    %again = affine.load %in[0] : memref<8xf32>
    %y = arith.mulf %x, %again : f32
    affine.store %y, %out[%i] : memref<8xf32>
  }
  memref.dealloc %t : memref<8xf32>
  return
}

// CHECK-LABEL: func @overwritten_meanwhile
// CHECK-NEXT: affine.store %arg1, %arg0[3]
// CHECK-NEXT: affine.for %arg2 = 0 to 8 {
// CHECK-NEXT:   %0 = affine.load %arg0[3]
// CHECK-NEXT:   %1 = arith.addf %0, %0
// CHECK-NEXT:   affine.store %1, %arg0[%arg2]
// CHECK-NEXT: }
func.func @overwritten_meanwhile(%m: memref<8xf32>, %x: f32) {
  affine.store %x, %m[3] : memref<8xf32>
  affine.for %i = 0 to 8 {
    %y = affine.load %m[3] : memref<8xf32>
    %z = arith.addf %y, %y : f32
    affine.store %z, %m[%i] : memref<8xf32>
  }
  return
}
