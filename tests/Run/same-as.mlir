// REQUIRES: pyopt
// DEFINE: %{run} = %python %S/Inputs/status.py pyopt-run %s --same-as %S/Inputs/after.mlir
// RUN: %{run} | FileCheck %s --check-prefixes=CHECK,DIFFERS
// RUN: %{run} --entry refined | FileCheck %s --check-prefix=SAME
// RUN: %{run} --entry opaque | FileCheck %s --check-prefix=UNKNOWN
// RUN: %{run} --entry rounded --rtol 0 --atol 1e-6 | FileCheck %s --check-prefix=DIFFERS
// RUN: %{run} --entry endless --max-steps 100 | FileCheck %s --check-prefix=ENDLESS
// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | pyopt-run %s --same-as - --entry stores

// CHECK: @refined agrees: 1 element in 1 run, leaving out 1 undefined
func.func @refined() -> tensor<2xi8> {
  %r = tensor.empty() : tensor<2xi8>
  %one = arith.constant 1 : i8
  %at = arith.constant 0 : index
  %s = tensor.insert %one into %r[%at] : tensor<2xi8>
  return %s : tensor<2xi8>
}

// CHECK: @forgotten differs: result 0 at [0] is 1 before, and undefined after (2 of 2 differ)
func.func @forgotten() -> tensor<2xi8> {
  %r = arith.constant dense<1> : tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK: @rounded agrees: 1 element in 1 run
func.func @rounded() -> f32 {
  %r = arith.constant 1.0 : f32
  return %r : f32
}

// CHECK: @stores differs: argument 0 is {{.*}} before, and {{.*}} after
// CHECK-NEXT: with argument 0: memref<f32> =
// CHECK-NEXT: with argument 1: f32 =
func.func @stores(%m: memref<f32>, %x: f32) {
  memref.store %x, %m[] : memref<f32>
  return
}

// The two sizes are told apart only if the inputs' sizes differ.
// CHECK: @sizes differs: result 0 is {{.*}} before
func.func @sizes(%x: tensor<?x?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %r = tensor.dim %x, %c0 : tensor<?x?xf32>
  return %r : index
}

// CHECK: @asserts differs: an assertion fails before, but not after
// CHECK: note: 'cf.assert' op failed: never
func.func @asserts() {
  %false = arith.constant false
  cf.assert %false, "never"
  return
}

// CHECK: @faults differs: it runs to its end before, but faults after
// CHECK: after.mlir:{{.*}} note: 'arith.divsi' op divides by zero
func.func @faults() -> i8 {
  %zero = arith.constant 0 : i8
  return %zero : i8
}

// CHECK: @opaque could not be compared: the interpreter cannot run it
// CHECK: note: cannot run 'my.op'
func.func @opaque() {
  "my.op"() : () -> ()
  return
}

// CHECK: @retyped could not be compared: its type is '(i8) -> ()' before and '(i16) -> ()' after
func.func @retyped(%x: i8) {
  return
}

// CHECK: @missing could not be compared: the second module does not define it
func.func @missing() {
  return
}

// ENDLESS: the program is still running after 100 steps
// ENDLESS: status 2
func.func private @endless() {
  cf.br ^loop
^loop:
  cf.br ^loop
}

// SAME: status 0
// DIFFERS: status 1
// UNKNOWN: status 2
