// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))' --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @one_left_over
// CHECK-NEXT: %c4 = arith.constant 4
// CHECK-NEXT: %0 = affine.for %arg2 = 0 to 4 step 2 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT:   %3 = affine.load %arg0[%arg2]
// CHECK-NEXT:   %4 = arith.addi %arg3, %3
// CHECK-NEXT:   %5 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
// CHECK-NEXT:   %6 = affine.load %arg0[%5]
// CHECK-NEXT:   %7 = arith.addi %4, %6
// CHECK-NEXT:   affine.yield %7
// CHECK-NEXT: }
// CHECK-NEXT: %1 = affine.load %arg0[%c4]
// CHECK-NEXT: %2 = arith.addi %0, %1
// CHECK-NEXT: return %2
func.func @one_left_over(%m: memref<5xi32>, %zero: i32) -> i32 {
  %sum = affine.for %i = 0 to 5 iter_args(%s = %zero) -> i32 {
    %x = affine.load %m[%i] : memref<5xi32>
    %t = arith.addi %s, %x : i32
    affine.yield %t : i32
  }
  return %sum : i32
}

// CHECK-LABEL: func @up_to_a_size
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %dim = memref.dim %arg0, %c0
// CHECK-NEXT: affine.for %arg2 = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%dim] step 2 {
// CHECK-NEXT:   affine.store %arg1, %arg0[%arg2]
// CHECK-NEXT:   %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
// CHECK-NEXT:   affine.store %arg1, %arg0[%0]
// CHECK-NEXT: }
// CHECK-NEXT: affine.for %arg2 = affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%dim] to %dim {
// CHECK-NEXT:   affine.store %arg1, %arg0[%arg2]
// CHECK-NEXT: }
func.func @up_to_a_size(%m: memref<?xi32>, %x: i32) {
  %zero = arith.constant 0 : index
  %n = memref.dim %m, %zero : memref<?xi32>
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
