// REQUIRES: pyopt
// RUN: %python %S/Inputs/status.py pyopt %s --allow-unregistered-dialect --check-semantics --cse --canonicalize \
// RUN:   | FileCheck %s
// RUN: pyopt-run %s --entry opaque --load-pass-plugin %S/Inputs/plugin.py | FileCheck %s --check-prefix=PLUGIN

// CHECK: warning: @opaque is not checked: the interpreter cannot run it
// CHECK: note: cannot run 'toy.twice': the interpreter does not know this op
// PLUGIN: result 0: i8 = -56
func.func @opaque() -> i8 {
  %x = arith.constant 100 : i8
  %r = "toy.twice"(%x) : (i8) -> i8
  return %r : i8
}

// CHECK: warning: @always_faults is not checked: it faults on every input that was tried
// CHECK: note: 'arith.remui' op divides by zero
func.func @always_faults(%x: i8) -> i8 {
  %zero = arith.subi %x, %x : i8
  %r = arith.remui %x, %zero : i8
  return %r : i8
}

// CHECK-NOT: warning
// CHECK: module {
// CHECK: status 2
