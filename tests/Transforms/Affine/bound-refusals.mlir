// Loops whose bounds or carried values a rewrite could not follow stay as they are.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --affine-loop-unroll-jam=unroll-jam-factor=2 --affine-loop-tile=tile-size=4 --affine-parallelize=parallel-reductions --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: affine-loop-unroll-jam: no rewrites
// CHECK: affine-loop-tile: no rewrites
// CHECK: affine-parallelize: no rewrites

func.func @triangle(%m: memref<9xf32>, %v: f32) {
  // expected-remark @below {{the bounds of an inner loop vary}}
  // expected-remark @below {{the bounds of one loop depend on another}}
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %v, %m[0] : memref<9xf32>
    }
  }
  return
}

func.func @huge_step(%m: memref<9xf32>, %v: f32, %n: index) {
  // expected-remark @below {{the loop has several lower bounds, or a step that is out of range}}
  // expected-remark @below {{the step of a tile would be out of range}}
  affine.for %i = 0 to %n step 4611686018427387904 {
    affine.store %v, %m[0] : memref<9xf32>
  }
  return
}

func.func @sum_of_vectors(%v: vector<4xf32>) -> vector<4xf32> {
  // expected-remark @below {{it reduces values that are not scalars}}
  // expected-remark @below {{affine.parallel cannot reduce values of this type in this way}}
  %r = affine.for %i = 0 to 8 iter_args(%s = %v) -> vector<4xf32> {
    %sum = arith.addf %s, %v : vector<4xf32>
    affine.yield %sum : vector<4xf32>
  }
  return %r : vector<4xf32>
}
