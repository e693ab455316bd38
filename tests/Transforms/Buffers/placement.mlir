// RUN: pyopt %s --buffer-hoisting --buffer-loop-hoisting | FileCheck %s --check-prefix=HOIST
// RUN: pyopt %s --promote-buffers-to-stack | FileCheck %s --check-prefix=STACK
// RUN: pyopt %s --drop-equivalent-buffer-results --buffer-results-to-out-params=add-result-attr \
// RUN:   | FileCheck %s --check-prefix=OUT

func.func private @use(memref<?xf32>)

// HOIST-LABEL: func @loops(
//  HOIST-NEXT: memref.alloc(%arg0)
//  HOIST-NEXT: scf.for %[[I:[a-z0-9]*]] =
//  HOIST-NEXT: memref.alloc(%[[I]])
//  HOIST-NEXT: scf.for
//       HOIST: scf.forall
//  HOIST-NEXT: memref.alloc(%arg0)
func.func @loops(%n: index) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %fixed = memref.alloc(%n) : memref<?xf32>
      %growing = memref.alloc(%i) : memref<?xf32>
      func.call @use(%fixed) : (memref<?xf32>) -> ()
    }
  }
  scf.forall (%i) in (%n) {
    %own = memref.alloc(%n) : memref<?xf32>
  }
  return
}

// HOIST-LABEL: func private @branch(
//  HOIST-NEXT: memref.alloc()
//  HOIST-NEXT: scf.if
// STACK-LABEL: func private @branch(
//   STACK-NOT: alloca
//   OUT-LABEL: func private @branch(%arg0: i1, %arg1: memref<2xf32>, %arg2: memref<2xf32> {bufferize.result}) {
//         OUT: memref.copy %0, %arg2
func.func private @branch(%c: i1, %m: memref<2xf32>) -> (memref<2xf32>, memref<2xf32>) {
  %0 = scf.if %c -> memref<2xf32> {
    %new = memref.alloc() : memref<2xf32>
    scf.yield %new : memref<2xf32>
  } else {
    scf.yield %m : memref<2xf32>
  }
  return %0, %m : memref<2xf32>, memref<2xf32>
}

// STACK-LABEL: func @caller(
//  STACK-NEXT: memref.alloca() : memref<2xf32>
//  STACK-NEXT: memref.alloc() : memref<257xf32>
//   OUT-LABEL: func @caller(
//         OUT: call @branch(%arg0, %alloc, %alloc_1)
//    OUT-NEXT: memref.copy %alloc_1, %alloc
func.func @caller(%c: i1) {
  %small = memref.alloc() : memref<2xf32>
  %large = memref.alloc() : memref<257xf32>
  %0:2 = call @branch(%c, %small) : (i1, memref<2xf32>) -> (memref<2xf32>, memref<2xf32>)
  memref.copy %0#0, %0#1 : memref<2xf32> to memref<2xf32>
  return
}
