// Loops that a rewrite would give other iterations stay as they are.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --scf-for-loop-peeling --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4 --scf-for-loop-canonicalization --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: scf-for-loop-peeling: no rewrites
// CHECK: scf-parallel-loop-tiling: no rewrites
// CHECK: scf-for-loop-canonicalization: no rewrites

func.func @unsigned(%m: memref<?xf32>, %v: f32, %lower: index, %upper: index, %step: index) {
  // expected-remark @below {{the loop compares without sign}}
  scf.for unsigned %i = %lower to %upper step %step {
    memref.store %v, %m[%i] : memref<?xf32>
  }
  return
}

func.func @wide_counter(%m: memref<i128>, %lower: i128, %upper: i128, %step: i128) {
  // expected-remark @below {{the counter is wider than an index}}
  scf.for %i = %lower to %upper step %step : i128 {
    memref.store %i, %m[] : memref<i128>
  }
  return
}

func.func @huge_step(%m: memref<?xf32>, %v: f32, %lower: index, %upper: index) {
  %step = arith.constant 0x4000000000000000 : index
  // expected-remark @below {{the step between tiles would overflow}}
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    memref.store %v, %m[%i] : memref<?xf32>
  }
  return
}

func.func @parallel_sum(%v: f32, %lower: index, %upper: index, %step: index) -> f32 {
  // expected-remark @below {{it has reductions}}
  %r = scf.parallel (%i) = (%lower) to (%upper) step (%step) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%x: f32, %y: f32):
      %sum = arith.addf %x, %y : f32
      scf.reduce.return %sum : f32
    }
  }
  return %r : f32
}

func.func @shrinking_tensor(%a: tensor<?xf32>, %lower: index, %upper: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %lower to %upper step %c1 iter_args(%t = %a) -> tensor<?xf32> {
    %part = tensor.extract_slice %t[0] [%i] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %part : tensor<?xf32>
  }
  // expected-remark @below {{an iteration may yield a value of another shape}}
  %r = tensor.dim %last, %c0 : tensor<?xf32>
  return %r : index
}
