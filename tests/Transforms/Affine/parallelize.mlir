// RUN: pyopt %s --affine-parallelize=parallel-reductions | FileCheck %s

// CHECK-LABEL: func @only_the_inner_loop
// CHECK-NEXT: affine.for %arg1 = 0 to 8 {
// CHECK-NEXT:   affine.parallel (%arg2) = (0) to (8) {
// CHECK-NEXT:     %0 = affine.load %arg0[%arg1, %arg2]
// CHECK-NEXT:     affine.store %0, %arg0[%arg1 + 1, %arg2]
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @only_the_inner_loop(%m: memref<9x8xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %m[%i, %j] : memref<9x8xf32>
      affine.store %x, %m[%i + 1, %j] : memref<9x8xf32>
    }
  }
  return
}

// CHECK-LABEL: func @even_to_odd
// CHECK-NEXT: %0 = affine.parallel (%arg2) = (0) to (16) step (2) reduce ("addf") -> (f32) {
// CHECK-NEXT:   %2 = affine.load %arg0[%arg2]
// CHECK-NEXT:   affine.store %2, %arg0[-%arg2 + 15]
// CHECK-NEXT:   affine.yield %2
// CHECK-NEXT: }
// CHECK-NEXT: %1 = arith.addf %arg1, %0
// CHECK-NEXT: return %1
func.func @even_to_odd(%m: memref<16xf32>, %start: f32) -> f32 {
  %sum = affine.for %i = 0 to 16 step 2 iter_args(%s = %start) -> f32 {
    %x = affine.load %m[%i] : memref<16xf32>
    affine.store %x, %m[15 - %i] : memref<16xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %sum : f32
}
