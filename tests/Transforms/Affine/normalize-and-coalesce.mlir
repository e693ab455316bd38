// RUN: pyopt %s --affine-loop-normalize=promote-single-iter --affine-loop-coalescing --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @affine_loops
// CHECK-NEXT: %c5 = arith.constant 5
// CHECK-NEXT: affine.for %arg2 = 0 to 3 {
// CHECK-NEXT:   %0 = affine.apply affine_map<(d0) -> (d0 * 3 + 2)>(%arg2)
// CHECK-NEXT:   affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:     affine.store %arg1, %arg0[%0, %arg3 + %c5]
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: affine.parallel (%arg2) = (0) to (4) {
// CHECK-NEXT:   %0 = affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%arg2)
// CHECK-NEXT:   affine.store %arg1, %arg0[%0, 0]
// CHECK-NEXT: }
func.func @affine_loops(%m: memref<9x9xf32>, %x: f32) {
  affine.for %i = 2 to 9 step 3 {
    affine.for %j = 0 to 4 {
      affine.for %k = 5 to 6 {
        affine.store %x, %m[%i, %j + %k] : memref<9x9xf32>
      }
    }
  }
  affine.parallel (%i) = (1) to (9) step (2) {
    affine.store %x, %m[%i, 0] : memref<9x9xf32>
  }
  return
}

// CHECK-LABEL: func @scf_loops
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %c1 = arith.constant 1
// CHECK-NEXT: %c4 = arith.constant 4
// CHECK-NEXT: %c0_0 = arith.constant 0
// CHECK-NEXT: %c1_1 = arith.constant 1
// CHECK-NEXT: %c0_2 = arith.constant 0
// CHECK-NEXT: %c3 = arith.constant 3
// CHECK-NEXT: %c1_3 = arith.constant 1
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0] -> (s0 * 3)>()[%arg1]
// CHECK-NEXT: scf.for %arg3 = %c0_0 to %0 step %c1_1 {
// CHECK-NEXT:   %1:2 = affine.delinearize_index %arg3 into (%arg1, 3) : index, index
// CHECK-NEXT:   %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%1#1)
// CHECK-NEXT:   memref.store %arg2, %arg0[%1#0, %2]
// CHECK-NEXT: }
func.func @scf_loops(%m: memref<?x?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c1 to %c4 step %c1 {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
