// mlir-opt 22 moves these allocations, and leaves behind the ops that free them.
// REQUIRES: pyopt
// RUN: pyopt %s --buffer-loop-hoisting --promote-buffers-to-stack | FileCheck %s

// CHECK-LABEL: func @in_loop(
//  CHECK-NEXT: scf.for
//  CHECK-NEXT: memref.alloc()
func.func @in_loop(%from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    %m = memref.alloc() : memref<2xf32>
    memref.dealloc %m : memref<2xf32>
  }
  return
}

// CHECK-LABEL: func @through_cast(
//  CHECK-NEXT: memref.alloc()
func.func @through_cast() {
  %m = memref.alloc() : memref<2xf32>
  %view = memref.cast %m : memref<2xf32> to memref<?xf32>
  memref.dealloc %view : memref<?xf32>
  return
}
