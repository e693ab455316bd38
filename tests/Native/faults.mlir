// REQUIRES: pyopt
// RUN: rm -f %t.npy
// RUN: %python %S/../Run/Inputs/status.py pyopt-run %s --native --entry asserts | FileCheck %s --check-prefix=ASSERT
// RUN: %python %S/../Run/Inputs/status.py pyopt-run %s --native --entry strays --output %t.npy | FileCheck %s --check-prefix=SIGNAL
// RUN: not ls %t.npy

// ASSERT: faults.mlir:12:3: error: assertion failed: it cannot be
// ASSERT: without --native, the interpreter
// ASSERT: status 1
func.func @asserts() {
  %no = arith.constant false
  cf.assert %no, "it cannot be"
  return
}

// SIGNAL: error: the native code died of SIG{{SEGV|BUS|ILL}}
// SIGNAL: status 1
func.func @strays(%m: memref<4xf32>) -> f32 {
  %far = arith.constant 0x100000000000 : index
  %r = memref.load %m[%far] : memref<4xf32>
  return %r : f32
}
