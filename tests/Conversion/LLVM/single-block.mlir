// REQUIRES: pyopt
// RUN: pyopt %s --convert-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-to-llvm --convert-linalg-to-loops --convert-scf-to-cf --convert-to-llvm \
// RUN:   --reconcile-unrealized-casts --verify-lowered -o /dev/null

// What needs blocks of its own waits until the op around it has been lowered.
// CHECK-LABEL: func @no_room
// CHECK: scf.if
// CHECK: cf.assert
// CHECK: memref.generic_atomic_rmw
// CHECK: memref.alloca_scope
// CHECK: memref.reshape
func.func @no_room(%c: i1, %m: memref<i32>, %shape: memref<?xindex>) {
  scf.if %c {
    cf.assert %c, "holds"
    %old = memref.generic_atomic_rmw %m[] : memref<i32> {
    ^bb0(%x: i32):
      memref.atomic_yield %x : i32
    }
    memref.alloca_scope {}
    %r = memref.reshape %m(%shape) : (memref<i32>, memref<?xindex>) -> memref<*xi32>
  }
  return
}

// CHECK-LABEL: func @contraction
// CHECK: linalg.matmul
func.func @contraction(%m: memref<4x4xf32>) {
  linalg.matmul ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}
