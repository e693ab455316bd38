// REQUIRES: pyopt
// RUN: pyopt %s --scf-forall-to-for --convert-scf-to-cf --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK: cf.switch %{{.*}} : i64
// CHECK: 4294967296: ^bb1
func.func @wide_case(%i: index) {
  scf.index_switch %i case 4294967296 { scf.yield } default {}
  return
}

// -----

// The selector is cut to 32 bits only where nothing is lost.
// CHECK-LABEL: func @wide_selector
// CHECK: cf.switch %{{.*}} : i64
// CHECK: cf.switch %{{.*}} : i32
func.func @wide_selector(%i: index, %narrow: i32) {
  scf.index_switch %i case 1 { scf.yield } default {}
  %j = arith.index_cast %narrow : i32 to index
  scf.index_switch %j case 1 { scf.yield } default {}
  return
}

// -----

func.func @on_tensors(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error@+1 {{only a loop that is bufferized can be lowered}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }
  return %r : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @no_room
// CHECK: affine.for
// CHECK-NEXT: scf.if
func.func @no_room(%c: i1) {
  affine.for %i = 0 to 4 {
    scf.if %c {}
  }
  return
}
