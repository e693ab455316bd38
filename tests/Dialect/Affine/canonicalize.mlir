// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @chain
// CHECK-NEXT: affine.apply affine_map<()[s0, s1] -> (s0 * 6 + s1 + 17)>()[%arg0, %arg1]
// CHECK-NEXT: return
func.func @chain(%i: index, %n: index) -> index {
  %c5 = arith.constant 5 : index
  %0 = affine.apply affine_map<(d0) -> (d0 * 2 + 4)>(%i)
  %1 = affine.apply affine_map<(d0, d1, d2) -> (d0 * 3 + d1 + d2)>(%0, %c5, %n)
  %2 = affine.apply affine_map<(d0) -> (d0)>(%1)
  return %2 : index
}

// CHECK-LABEL: func @loop_index_stays_a_dimension
// CHECK: affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg2)[%arg0]
func.func @loop_index_stays_a_dimension(%n: index, %out: memref<?xindex>) {
  scf.forall (%i) in (%n) {
    %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%n, %i)
    memref.store %0, %out[%i] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: func @symbol_cancels
// CHECK: %[[ZERO:.+]] = arith.constant 0
// CHECK: return %arg0, %[[ZERO]]
func.func @symbol_cancels(%i: index, %n: index) -> (index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> ((d0 * s0) floordiv s0)>(%i)[%n]
  %1 = affine.apply affine_map<(d0)[s0] -> ((d0 - d0 mod s0) mod s0)>(%i)[%n]
  return %0, %1 : index, index
}

// CHECK-LABEL: func @remainder_is_small
// CHECK-NEXT: arith.constant 0
// CHECK-NEXT: return
func.func @remainder_is_small(%i: index) -> index {
  %0 = affine.apply affine_map<(d0) -> ((d0 mod 3) floordiv 7)>(%i)
  return %0 : index
}

// CHECK-LABEL: func @constants
// CHECK-DAG: %[[FLOOR:.+]] = arith.constant -3
// CHECK-DAG: %[[LEAST:.+]] = arith.constant -7
// CHECK-DAG: %[[UNDEFINED:.+]] = ub.poison
// CHECK: return %[[FLOOR]], %[[LEAST]], %[[UNDEFINED]]
func.func @constants() -> (index, index, index) {
  %a = arith.constant -7 : index
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%a)
  %1 = affine.min affine_map<(d0) -> (d0 mod 3, d0)>(%a)
  %2 = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%a)[%zero]
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func @nested_extrema
// CHECK-NEXT: %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (9, s1, s0 * 2)>()[%arg0, %arg1]
// CHECK-NEXT: affine.max affine_map<()[s0] -> (0, s0)>()[%[[MIN]]]
func.func @nested_extrema(%i: index, %n: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0 * 2, 9)>(%i)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 9)>(%0, %n)
  %2 = affine.max affine_map<(d0) -> (d0, 0)>(%1)
  return %2 : index
}

// CHECK-LABEL: func @digits_of_a_constant
// CHECK-DAG: %[[HOURS:.+]] = arith.constant 2 :
// CHECK-DAG: %[[MINUTES:.+]] = arith.constant 15 :
// CHECK: return %[[HOURS]], %[[MINUTES]]
func.func @digits_of_a_constant() -> (index, index) {
  %total = arith.constant 135 : index
  %radix = arith.constant 60 : index
  %0:2 = affine.delinearize_index %total into (%radix) : index, index
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: func @digits_put_back
// CHECK-NEXT: return %arg0, %arg0
func.func @digits_put_back(%i: index) -> (index, index) {
  %0:2 = affine.delinearize_index %i into (24, 60) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (24, 60) : index
  %2 = affine.apply affine_map<(d0, d1) -> (d0 * 60 + d1)>(%0#0, %0#1)
  return %1, %2 : index, index
}

// Only indices that are promised to lie within their bounds come back unchanged.
// CHECK-LABEL: func @digits_taken_again
// CHECK: %[[DIGITS:.+]]:2 = affine.delinearize_index
// CHECK: return %arg1, %[[DIGITS]]#1
func.func @digits_taken_again(%h: index, %m: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%h, %m] by (24, 60) : index
  %1:2 = affine.delinearize_index %0 into (24, 60) : index, index
  %2 = affine.linearize_index [%h, %m] by (24, 60) : index
  %3:2 = affine.delinearize_index %2 into (24, 60) : index, index
  return %1#1, %3#1 : index, index
}

// CHECK-LABEL: func @digits_that_add_nothing
// CHECK-NEXT: affine.linearize_index disjoint [%arg0, %arg2] by (3, 5)
func.func @digits_that_add_nothing(%a: index, %b: index, %c: index) -> index {
  %zero = arith.constant 0 : index
  %0 = affine.linearize_index disjoint [%zero, %a, %b, %c] by (9, 3, 1, 5) : index
  return %0 : index
}

// CHECK-LABEL: func @some_digits_recombined
// CHECK-NEXT: %[[D:.*]]:2 = affine.delinearize_index %arg0 into (7, 6)
// CHECK-NEXT: %[[REST:.*]]:2 = affine.delinearize_index %[[D]]#1 into (2, 3)
// CHECK-NEXT: %[[L:.*]] = affine.linearize_index [%arg1, %[[D]]#1] by (9, 6)
// CHECK-NEXT: return %[[L]], %[[D]]#0, %[[REST]]#1
func.func @some_digits_recombined(%i: index, %a: index) -> (index, index, index) {
  %d:3 = affine.delinearize_index %i into (7, 2, 3) : index, index, index
  %0 = affine.linearize_index [%a, %d#1, %d#2] by (9, 2, 3) : index
  return %0, %d#0, %d#2 : index, index, index
}
