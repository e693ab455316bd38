// REQUIRES: pyopt
// RUN: pyopt %s --loop-invariant-code-motion --loop-invariant-subset-hoisting \
// RUN:   --scf-for-loop-peeling | FileCheck %s

// mlir-opt 22 makes each of these rewrites as if nothing could go wrong.

// CHECK: #[[SPLIT:.*]] = affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2, s0)>

// CHECK-LABEL: @undefined_unless_it_runs
// CHECK: scf.for
// CHECK-NEXT: arith.remsi
// CHECK-NEXT: tensor.extract
func.func @undefined_unless_it_runs(%n: index, %t: tensor<?xindex>, %m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %r = arith.remsi %c1, %n : index
    %x = tensor.extract %t[%c0] : tensor<?xindex>
    memref.store %x, %m[%r] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: @may_start_past_its_end
// CHECK-NEXT: affine.max #[[SPLIT]]()[%arg0, %arg1, %arg2]
func.func @may_start_past_its_end(%from: index, %to: index, %step: index, %m: memref<?xindex>) {
  scf.for %i = %from to %to step %step { memref.store %i, %m[%i] : memref<?xindex> }
  return
}

// The lanes past the end are the padding again in each iteration.
// CHECK-LABEL: @lanes_out_of_bounds
// CHECK: scf.for
// CHECK-NEXT: vector.transfer_read
func.func @lanes_out_of_bounds(%t: tensor<3xf32>, %n: index, %pad: f32) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<3xf32> {
    %v = vector.transfer_read %a[%c0], %pad : tensor<3xf32>, vector<4xf32>
    %w = vector.shuffle %v, %v [3, 0, 1, 2] : vector<4xf32>, vector<4xf32>
    %b = vector.transfer_write %w, %a[%c0] : vector<4xf32>, tensor<3xf32>
    scf.yield %b : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
