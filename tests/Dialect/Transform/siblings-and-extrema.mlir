// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @sequential
// CHECK:      %[[R:.*]]:2 = scf.for %[[I:.*]] = {{.*}} iter_args(%[[A:.*]] = %arg1, %[[B:.*]] = %arg2)
// CHECK-NEXT:   %[[SUM:.*]] = arith.addi %[[A]], %[[I]]
// CHECK-NEXT:   memref.store %[[SUM]], %arg3[%[[I]]]
// CHECK-NEXT:   memref.load %arg3[%[[I]]]
// CHECK-NEXT:   %[[PRODUCT:.*]] = arith.muli %[[B]]
// CHECK-NEXT:   scf.yield %[[SUM]], %[[PRODUCT]]
// CHECK:      return %[[R]]#0, %[[R]]#1
func.func @sequential(%n: index, %x: index, %y: index, %m: memref<?xindex>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> index {
    %next = arith.addi %a, %i : index
    memref.store %next, %m[%i] : memref<?xindex>
    scf.yield %next : index
  }
  %product = scf.for %i = %c0 to %n step %c1 iter_args(%b = %y) -> index {
    %factor = memref.load %m[%i] : memref<?xindex>
    %next = arith.muli %b, %factor : index
    scf.yield %next : index
  }
  return %sum, %product : index, index
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @parallel
// CHECK:      %[[R:.*]]:2 = scf.forall (%[[I:.*]]) in (4) shared_outs(%[[B:.*]] = %arg2, %[[A:.*]] = %arg1)
// CHECK-NEXT:   scf.forall.in_parallel
// CHECK-NEXT:     into %[[B]][%[[I]]]
// CHECK-NEXT:     into %[[A]][%[[I]]]
// CHECK:      return %[[R]]#1, %[[R]]#0
func.func @parallel(%x: tensor<1xf32>, %a: tensor<4xf32>, %b: tensor<5xf32>) -> (tensor<4xf32>, tensor<5xf32>) {
  %p = scf.forall (%i) in (4) shared_outs(%o = %a) -> tensor<4xf32> {
    scf.forall.in_parallel { tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32> }
  }
  %q = scf.forall (%i) in (4) shared_outs(%o = %b) -> tensor<5xf32> {
    scf.forall.in_parallel { tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xf32> into tensor<5xf32> }
  }
  return %p, %q : tensor<4xf32>, tensor<5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %second into %first : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @result_is_needed(%n: index) {
  // expected-error @below {{user of results of target should be properly dominated by source}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index { scf.yield %i : index }
  scf.for %i = %n to %n step %n { %twice = arith.addi %r, %r : index }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @operand_comes_late(%n: index) {
  scf.for %i = %n to %n step %n {}
  %late = arith.addi %n, %n : index
  scf.for %i = %n to %n step %n {
    // expected-error @below {{values used inside regions of target should be properly dominated by source}}
    %twice = arith.addi %late, %late : index
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %second into %first : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @other_bounds() {
  // expected-error @below {{operations cannot be fused}}
  scf.forall (%i) in (4) {}
  scf.forall (%i) in (5) {}
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @extrema
// CHECK:      scf.for %[[I:.*]] = %c0
// CHECK-NEXT:   affine.min affine_map<()[s0, s1] -> (s1, s0)>()[%[[I]], %arg0]
// CHECK-NEXT:   memref.store
// CHECK:        memref.store %c20
func.func @extrema(%n: index, %m: memref<index>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c4 {
    %least = affine.min affine_map<(d0)[s0] -> (d0, 32, s0)>(%i)[%n]
    memref.store %least, %m[] : memref<index>
    %most = affine.max affine_map<(d0) -> (d0, 20)>(%i)
    memref.store %most, %m[] : memref<index>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %extrema = transform.structured.match ops{["affine.min", "affine.max"]} in %root : (!op) -> !op
    transform.affine.simplify_min_max_affine_ops %extrema : !op
    transform.yield
  }
}

// -----

func.func @any_may_win(%n: index) -> index {
  %least = affine.min affine_map<()[s0] -> (32, s0)>()[%n]
  return %least : index
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %extrema = transform.structured.match ops{["affine.min"]} in %root : (!op) -> !op
    // expected-error @below {{the transform failed to simplify any of the target operations}}
    transform.affine.simplify_min_max_affine_ops %extrema : !op
    transform.yield
  }
}
