// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func @for_loops
// CHECK-NEXT: scf.for %arg2 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT: } {my.tag}
// CHECK-NEXT: scf.for unsigned %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg1) -> (i32) : i32 {
// CHECK-NEXT: scf.yield %arg2 : i32
func.func @for_loops(%n: index, %x: i32) {
  scf.for %i = %n to %n step %n {
    scf.yield
  } {my.tag}
  %0 = scf.for unsigned %i = %x to %x step %x iter_args(%a = %x) -> i32 : i32 {
    scf.yield %i : i32
  }
  return
}

// CHECK-LABEL: func @while_loop
// CHECK-NEXT: scf.while (%arg2 = %arg1) : (i32) -> i1 {
// CHECK-NEXT: scf.condition(%arg0) %arg0 : i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i1):
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: } attributes {my.tag}
func.func @while_loop(%c: i1, %x: i32) {
  %0 = scf.while (%a = %x) : (i32) -> i1 {
    scf.condition(%c) %c : i1
  } do {
  ^body(%b: i1):
    scf.yield %x : i32
  } attributes {my.tag}
  return
}

// CHECK-LABEL: func @conditionals
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg0 -> (index) {
// CHECK: } else {
// CHECK: scf.index_switch %arg1
// CHECK-NEXT: case -2 {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: }
// CHECK-NEXT: scf.execute_region -> i1 no_inline {
func.func @conditionals(%c: i1, %n: index) {
  scf.if %c {}
  %0 = scf.if %c -> index { scf.yield %n : index } else { scf.yield %n : index }
  scf.index_switch %n case -2 { scf.yield } default { scf.yield }
  %1 = scf.execute_region -> i1 no_inline { scf.yield %c : i1 }
  return
}

// Bounds that start at 0 and step by 1 are left out.
// CHECK-LABEL: func @forall_loops
// CHECK-NEXT: scf.forall (%arg2, %arg3) in (%arg0, 4) {
// CHECK-NEXT: } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
// CHECK-NEXT: scf.forall (%arg2) = (1) to (%arg0) step (2) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg3[0] [4] [1]
func.func @forall_loops(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i, %j) = (0, 0) to (%n, 4) step (1, 1) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  %0 = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// CHECK-LABEL: func @parallel_loops
// CHECK-NEXT: scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) {
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
// CHECK-NEXT: scf.reduce(%arg1 : f32) {
// CHECK-NEXT: ^bb0(%arg3: f32, %arg4: f32):
// CHECK-NEXT: scf.reduce.return %arg4 : f32
func.func @parallel_loops(%n: index, %x: f32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  return
}
