// Transfers that may be out of bounds keep their padding, and do not run where they did not.
// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: @leading_one
// CHECK: vector.transfer_read {{.*}} vector<1x3xi32>
func.func @leading_one(%m: memref<2x3xi32>, %i: index, %p: i32) -> vector<1x3xi32> {
  %v = vector.transfer_read %m[%i, %i], %p : memref<2x3xi32>, vector<1x3xi32>
  return %v : vector<1x3xi32>
}

// CHECK-LABEL: @lanes_meet
// CHECK: affine.for
// CHECK-NEXT: vector.transfer_read
// CHECK: affine.for
// CHECK-NEXT: vector.transfer_read
func.func @lanes_meet(%m: memref<2xi32>, %wide: memref<4xi32>, %on: vector<4xi1>, %p: i32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 3 {
    %v = vector.transfer_read %m[%c0], %p : memref<2xi32>, vector<4xi32>
    %w = vector.shuffle %v, %v [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
    vector.transfer_write %w, %m[%c0] : vector<4xi32>, memref<2xi32>
  }
  affine.for %i = 0 to 3 {
    %v = vector.transfer_read %wide[%c0], %p, %on : memref<4xi32>, vector<4xi32>
    %w = vector.shuffle %v, %v [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
    vector.transfer_write %w, %wide[%c0], %on : vector<4xi32>, memref<4xi32>
  }
  return
}

// CHECK-LABEL: @lanes_stay_apart
// CHECK: vector.transfer_read
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.for
// CHECK-NEXT: vector.outerproduct
func.func @lanes_stay_apart(%m: memref<?xf32>, %n: index, %a: vector<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %v = vector.transfer_read %m[%c0], %x : memref<?xf32>, vector<4xf32>
      %w = vector.outerproduct %a, %x, %v : vector<4xf32>, f32
      vector.transfer_write %w, %m[%c0] : vector<4xf32>, memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: @may_not_run
// CHECK: affine.for
// CHECK-NEXT: vector.transfer_read
func.func @may_not_run(%m: memref<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %n {
    %v = vector.transfer_read %m[%c0], %x {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !op
    transform.structured.hoist_redundant_vector_transfers %f : (!op) -> !op
    transform.yield
  }
}
