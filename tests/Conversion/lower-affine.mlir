// RUN: pyopt %s --lower-affine | FileCheck %s

// CHECK-LABEL: func @loop
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %c8 = arith.constant 8
// CHECK-NEXT: %0 = arith.minsi %arg1, %c8
// CHECK-NEXT: %c2 = arith.constant 2
// CHECK-NEXT: scf.for %arg3 = %c0 to %0 step %c2 {
// CHECK-NEXT:   %c0_0 = arith.constant 0
// CHECK-NEXT:   %c-2 = arith.constant -2
// CHECK-NEXT:   %1 = arith.addi %arg3, %c-2
// CHECK-NEXT:   %2 = arith.cmpi sge, %1, %c0_0
// CHECK-NEXT:   scf.if %2 {
// CHECK-NEXT:     %c3 = arith.constant 3
// CHECK-NEXT:     %3 = arith.remsi %arg3, %c3
// CHECK-NEXT:     %c0_1 = arith.constant 0
// CHECK-NEXT:     %4 = arith.cmpi slt, %3, %c0_1
// CHECK-NEXT:     %5 = arith.addi %3, %c3
// CHECK-NEXT:     %6 = arith.select %4, %5, %3
// CHECK-NEXT:     memref.store %arg2, %arg0[%6]
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @loop(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 8)>()[%n] step 2 {
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
      affine.store %x, %m[%i mod 3] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @reduction
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %c8 = arith.constant 8
// CHECK-NEXT: %c1 = arith.constant 1
// CHECK-NEXT: %cst = arith.constant 1.000000e+00
// CHECK-NEXT: %0 = scf.parallel (%arg1) = (%c0) to (%c8) step (%c1) init (%cst) -> f32 {
// CHECK-NEXT:   %1 = memref.load %arg0[%arg1]
// CHECK-NEXT:   scf.reduce(%1 : f32) {
// CHECK-NEXT:   ^bb0(%arg2: f32, %arg3: f32):
// CHECK-NEXT:     %2 = arith.mulf %arg2, %arg3
// CHECK-NEXT:     scf.reduce.return %2
// CHECK-NEXT:   }
// CHECK-NEXT: }
// CHECK-NEXT: return %0
func.func @reduction(%m: memref<8xf32>) -> f32 {
  %product = affine.parallel (%i) = (0) to (8) reduce ("mulf") -> f32 {
    %x = affine.load %m[%i] : memref<8xf32>
    affine.yield %x : f32
  }
  return %product : f32
}

// CHECK-LABEL: func @other_accesses
// CHECK-NEXT: %0 = vector.load %arg0[%arg2]
// CHECK-NEXT: vector.store %0, %arg0[%arg2]
// CHECK-NEXT: memref.prefetch %arg0[%arg2], read, locality<3>, data
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[%c0]
// CHECK-NEXT: memref.dma_wait %arg1[%arg2], %arg2
func.func @other_accesses(%m: memref<8xf32>, %tag: memref<1xi32>, %i: index) {
  %v = affine.vector_load %m[%i] : memref<8xf32>, vector<4xf32>
  affine.vector_store %v, %m[%i] : memref<8xf32>, vector<4xf32>
  affine.prefetch %m[%i], read, locality<3>, data : memref<8xf32>
  affine.dma_start %m[%i], %m[%i], %tag[0], %i : memref<8xf32>, memref<8xf32>, memref<1xi32>
  affine.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

// CHECK-LABEL: func @digits
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %0 = arith.floordivsi %arg0, %arg1
// CHECK-NEXT: %1 = arith.remsi %arg0, %arg1
// CHECK-NEXT: %2 = arith.cmpi slt, %1, %c0
// CHECK-NEXT: %3 = arith.addi %1, %arg1 overflow<nsw>
// CHECK-NEXT: %4 = arith.select %2, %3, %1
// CHECK-NEXT: %c4 = arith.constant 4
// CHECK-NEXT: %5 = arith.muli %4, %c4 overflow<nsw>
// CHECK-NEXT: %6 = arith.addi %5, %0 overflow<nsw>
// CHECK-NEXT: return %6
func.func @digits(%i: index, %n: index) -> index {
  %d:2 = affine.delinearize_index %i into (4, %n) : index, index
  %k = affine.linearize_index disjoint [%d#1, %d#0] by (%n, 4) : index
  return %k : index
}
