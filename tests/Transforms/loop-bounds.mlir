// RUN: pyopt %s --scf-for-loop-peeling | FileCheck %s --check-prefix=LAST
// RUN: pyopt %s --scf-for-loop-peeling=peel-front | FileCheck %s --check-prefix=FIRST
// RUN: pyopt %s --scf-for-loop-canonicalization --scf-for-to-while | FileCheck %s

#tile = affine_map<(i)[n] -> (4, n - i)>

// LAST-LABEL: @ten_in_fours
// LAST: scf.for %{{.*}} = %c0 to %c8 step %c4
// LAST-NEXT: memref.store %c4
// LAST: scf.for %{{.*}} = %c8 to %c10 step %c4
// LAST-NEXT: affine.apply
// FIRST-LABEL: @ten_in_fours
// FIRST: scf.for %{{.*}} = %c0 to %c4 step %c4
// FIRST: scf.for %{{.*}} = %c4 to %c10 step %c4
// CHECK-LABEL: @ten_in_fours
// CHECK: scf.while (%[[I:.*]] = %c0)
// CHECK-NEXT: arith.cmpi slt, %[[I]], %c10
// CHECK: arith.addi %{{.*}}, %c4
// CHECK-NEXT: affine.min
func.func @ten_in_fours(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to %c10 step %c4 {
    %size = affine.min #tile(%i)[%c10]
    memref.store %size, %m[%i] : memref<?xindex>
  }
  return
}

// LAST-LABEL: @eight_in_fours
// LAST: scf.for
// LAST-NOT: scf.for
// CHECK-LABEL: @eight_in_fours
// CHECK: tensor.dim %arg0
// CHECK-NEXT: memref.store %c4
func.func @eight_in_fours(%t: tensor<?xf32>, %m: memref<?xindex>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%a = %t) -> tensor<?xf32> {
    %size = affine.min #tile(%i)[%c8]
    %length = tensor.dim %a, %c0 : tensor<?xf32>
    memref.store %size, %m[%length] : memref<?xindex>
    scf.yield %a : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
