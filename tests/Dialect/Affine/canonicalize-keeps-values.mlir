// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// Adding a multiple of the quotient is not taking the remainder, whatever follows it.
// CHECK-LABEL: func @not_a_remainder
// CHECK-NEXT: affine_map<()[s0] -> (s0 + (s0 floordiv 4) * 4 - 1)>
func.func @not_a_remainder(%i: index) -> index {
  %0 = affine.apply affine_map<(d0) -> ((d0 floordiv 4) * 4 - 1)>(%i)
  %1 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %0)
  return %1 : index
}

// A value that is rounded down to a multiple leaves no remainder, but it has a quotient.
// CHECK-LABEL: func @quotient_of_a_multiple
// CHECK-NEXT: affine.apply {{.*}} floordiv
func.func @quotient_of_a_multiple(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> ((d0 - d0 mod s0) floordiv s0)>(%i)[%n]
  return %0 : index
}

// Two roundings in a sum do not commute with a third.
// CHECK-LABEL: func @roundings_do_not_add_up
// CHECK-NEXT: affine_map<()[s0] -> ((s0 ceildiv 2 + s0 ceildiv 3) ceildiv s0)>
func.func @roundings_do_not_add_up(%n: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 ceildiv 2 + s0 ceildiv 3) ceildiv s0)>()[%n]
  return %0 : index
}

// A product of two dimensions could not be read back.
// CHECK-LABEL: func @product_stays_affine
// CHECK: affine_map<(d0)[s0] -> (d0 * (s0 + 1))>(%arg2)[%arg2]
func.func @product_stays_affine(%n: index, %out: memref<?xindex>) {
  scf.forall (%i) in (%n) {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%0]
    memref.store %1, %out[%i] : memref<?xindex>
  }
  return
}
