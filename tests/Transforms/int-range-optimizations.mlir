// RUN: pyopt %s --int-range-optimizations | FileCheck %s

// CHECK-LABEL: @masked
// CHECK: %[[TRUE:.*]] = arith.constant true
// CHECK: %[[LOW:.*]] = arith.andi
// CHECK: %[[KEPT:.*]] = arith.remsi %[[LOW]]
// CHECK: return %[[TRUE]], %[[LOW]], %[[KEPT]]
func.func @masked(%x: i32) -> (i1, i32, i32) {
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %low = arith.andi %x, %c3 : i32
  %small = arith.cmpi slt, %low, %c4 : i32
  %same = arith.remui %low, %c4 : i32
  %other = arith.remsi %low, %c3 : i32
  return %small, %same, %other : i1, i32, i32
}

// A sum that may wrap is not known to be positive, unless it promises not to.
// CHECK-LABEL: @wrapping
// CHECK: %[[TRUE:.*]] = arith.constant true
// CHECK: %[[TEST:.*]] = arith.cmpi sgt
// CHECK: return %[[TEST]], %[[TRUE]]
func.func @wrapping(%x: i8) -> (i1, i1) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %positive = arith.maxsi %x, %c1 : i8
  %sum = arith.addi %positive, %c1 : i8
  %safe = arith.addi %positive, %c1 overflow<nsw> : i8
  %a = arith.cmpi sgt, %sum, %c0 : i8
  %b = arith.cmpi sgt, %safe, %c0 : i8
  return %a, %b : i1, i1
}

// The counter stays below its bound, and the sum does not.
// CHECK-LABEL: @loop
// CHECK: scf.for
// CHECK-NEXT: vector.print %true
// CHECK: arith.cmpi slt
func.func @loop() -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %total = scf.for %i = %c0 to %c8 step %c1 iter_args(%sum = %c0) -> index {
    %inside = arith.cmpi slt, %i, %c8 : index
    vector.print %inside : i1
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  %small = arith.cmpi slt, %total, %c8 : index
  return %small : i1
}

// CHECK-LABEL: @sizes
// CHECK: return %true
func.func @sizes(%t: tensor<?x5xf32>, %dim: index) -> i1 {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %dim : tensor<?x5xf32>
  %holds = arith.cmpi sge, %size, %c0 : index
  return %holds : i1
}
