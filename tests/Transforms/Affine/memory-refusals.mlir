// A load or a store stays if another op may see the difference.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --affine-scalrep --affine-loop-fusion --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: affine-scalrep: no rewrites
// CHECK: affine-loop-fusion: no rewrites

func.func @call_between(%m: memref<4xf32>, %v: f32, %f: () -> ()) -> f32 {
  affine.store %v, %m[0] : memref<4xf32>
  func.call_indirect %f() : () -> ()
  // expected-remark @below {{may touch any memory}}
  %r = affine.load %m[0] : memref<4xf32>
  return %r : f32
}

func.func @overwritten_only_sometimes(%m: memref<4xf32>, %v: f32, %w: f32, %n: index) {
  affine.store %v, %m[0] : memref<4xf32>
  affine.for %i = 0 to %n {
    // expected-remark @below {{the later store may not run}}
    affine.store %w, %m[0] : memref<4xf32>
  }
  return
}

func.func @producer_would_add_again(%out: memref<4x4xf32>, %v: f32) {
  %t = memref.alloc() : memref<4xf32>
  // expected-remark @below {{iterations would run again, after their inputs have changed}}
  affine.for %j = 0 to 4 {
    %x = affine.load %t[%j] : memref<4xf32>
    %y = arith.addf %x, %v : f32
    affine.store %y, %t[%j] : memref<4xf32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %t[%j] : memref<4xf32>
      affine.store %x, %out[%i, %j] : memref<4x4xf32>
    }
  }
  return
}

func.func @producer_is_costly(%a: memref<4xf32>, %out: memref<4x4xf32>) {
  %t = memref.alloc() : memref<4xf32>
  // expected-remark @below {{more work; see compute-tolerance}}
  affine.for %j = 0 to 4 {
    %x = affine.load %a[%j] : memref<4xf32>
    %y = math.exp %x : f32
    affine.store %y, %t[%j] : memref<4xf32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %x = affine.load %t[%j] : memref<4xf32>
      affine.store %x, %out[%i, %j] : memref<4x4xf32>
    }
  }
  return
}
