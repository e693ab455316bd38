// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))' --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @row_sums
// CHECK-NEXT: affine.for %arg3 = 0 to 4 step 2 {
// CHECK-NEXT:   %0:2 = affine.for %arg4 = 0 to 8 iter_args(%arg5 = %arg2, %arg6 = %arg2) -> (i32, i32) {
// CHECK-NEXT:     %2 = affine.load %arg0[%arg3, %arg4]
// CHECK-NEXT:     %3 = arith.addi %arg5, %2
// CHECK-NEXT:     %4 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
// CHECK-NEXT:     %5 = affine.load %arg0[%4, %arg4]
// CHECK-NEXT:     %6 = arith.addi %arg6, %5
// CHECK-NEXT:     affine.yield %3, %6 : i32, i32
// CHECK-NEXT:   }
// CHECK-NEXT:   affine.store %0#0, %arg1[%arg3]
// CHECK-NEXT:   %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
// CHECK-NEXT:   affine.store %0#1, %arg1[%1]
// CHECK-NEXT: }
func.func @row_sums(%m: memref<4x8xi32>, %out: memref<4xi32>, %zero: i32) {
  affine.for %i = 0 to 4 {
    %sum = affine.for %j = 0 to 8 iter_args(%s = %zero) -> i32 {
      %x = affine.load %m[%i, %j] : memref<4x8xi32>
      %t = arith.addi %s, %x : i32
      affine.yield %t : i32
    }
    affine.store %sum, %out[%i] : memref<4xi32>
  }
  return
}
