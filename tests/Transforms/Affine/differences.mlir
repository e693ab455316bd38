// REQUIRES: pyopt
// RUN: pyopt %s --affine-loop-unroll-jam=unroll-jam-factor=2 --affine-loop-coalescing --canonicalize --mlir-print-local-scope | FileCheck %s

// The initial value counts once, and the rest of the loop does not start early if %n is negative.
// CHECK-LABEL: func @sum
// CHECK-NEXT: %c0_i32 = arith.constant 0
// CHECK-NEXT: %0:2 = affine.for %arg3 = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%arg1] step 2 iter_args(%arg4 = %arg2, %arg5 = %c0_i32) -> (i32, i32) {
// CHECK-NEXT:   %3 = affine.load %arg0[%arg3]
// CHECK-NEXT:   %4 = arith.addi %arg4, %3
// CHECK-NEXT:   %5 = affine.load %arg0[%arg3 + 1]
// CHECK-NEXT:   %6 = arith.addi %arg5, %5
// CHECK-NEXT:   affine.yield %4, %6 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = arith.addi %0#0, %0#1
// CHECK-NEXT: %2 = affine.for %arg3 = max affine_map<()[s0] -> ((s0 floordiv 2) * 2, 0)>()[%arg1] to %arg1 iter_args(%arg4 = %1) -> (i32) {
// CHECK-NEXT:   %3 = affine.load %arg0[%arg3]
// CHECK-NEXT:   %4 = arith.addi %arg4, %3
// CHECK-NEXT:   affine.yield %4
// CHECK-NEXT: }
// CHECK-NEXT: return %2
func.func @sum(%m: memref<?xi32>, %n: index, %start: i32) -> i32 {
  %sum = affine.for %i = 0 to %n iter_args(%s = %start) -> i32 {
    %x = affine.load %m[%i] : memref<?xi32>
    %t = arith.addi %s, %x : i32
    affine.yield %t : i32
  }
  return %sum : i32
}

// Two negative bounds must not make a loop that runs.
// CHECK-LABEL: func @two_unknown_bounds
// CHECK-NEXT: %c1_i32 = arith.constant 1
// CHECK-NEXT: %0 = affine.max affine_map<()[s0] -> (0, s0)>()[%arg2]
// CHECK-NEXT: affine.for %arg3 = 0 to affine_map<()[s0, s1] -> (s0 * s1)>()[%0, %arg1] {
// CHECK-NEXT:   affine.store %c1_i32, %arg0[%arg3 floordiv symbol(%0), %arg3 mod symbol(%0)]
// CHECK-NEXT: }
func.func @two_unknown_bounds(%m: memref<?x?xi32>, %a: index, %b: index) {
  %x = arith.constant 1 : i32
  affine.for %i = 0 to %a {
    affine.for %j = 0 to %b {
      affine.store %x, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// As a constant in the map, the zero would keep mlir-opt from lowering a branch that never runs.
// CHECK-LABEL: func @zero_modulus
// CHECK-NEXT: %c0 = arith.constant 0
// CHECK-NEXT: %0 = affine.apply affine_map<()[s0, s1] -> (s1 mod s0)>()[%c0, %arg0]
// CHECK-NEXT: return %0
func.func @zero_modulus(%i: index) -> index {
  %zero = arith.constant 0 : index
  %r = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%zero]
  return %r : index
}

// CHECK-LABEL: func @difference_may_wrap
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.sub %arg0, %arg1
// CHECK-NEXT: %1 = index.cmp ugt(%0, %idx0)
// CHECK-NEXT: return %1
func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %r = index.cmp ugt(%d, %zero)
  return %r : i1
}
