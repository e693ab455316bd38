// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @cse
// CHECK:       arith.muli %[[SUM:.*]], %[[SUM]]
func.func @cse(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.subi %x, %zero : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %x, %zero : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_cse to %op : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @dce
// CHECK-NOT:   arith.subi
// CHECK:       arith.muli %0, %1
func.func @dce(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.subi %x, %zero : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %x, %zero : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %op : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @patterns
// CHECK-NEXT:  arith.muli %arg0, %arg0
func.func @patterns(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.subi %x, %zero : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %x, %zero : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @pass
// CHECK-NEXT:  arith.muli %arg0, %arg0
func.func @pass(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.subi %x, %zero : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %x, %zero : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %done = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @unknown(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.subi %x, %zero : i32
  %a = arith.addi %x, %zero : i32
  %b = arith.addi %x, %zero : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{unknown pass or pass pipeline: nope}}
    %done = transform.apply_registered_pass "nope" to %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @interchange
// CHECK-NEXT:  [affine_map<(d0, d1, d2) -> (d1, d0)>, affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>]
// CHECK-SAME:  ["reduction", "parallel", "parallel"]
func.func @interchange(%i: tensor<2x3xf32>, %k: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.matmul ins(%i, %k : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.interchange %generic iterator_interchange = [2, 0, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @counters
// CHECK:       affine.apply affine_map<(d0, d1) -> (d1)>(%1, %2)
func.func @counters(%o: tensor<2x3xindex>) -> tensor<2x3xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%o : tensor<2x3xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<2x3xindex>
  return %0 : tensor<2x3xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.interchange %op iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{when applied to this op}}
  %0 = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.log ins(%0 : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{transform applied to the wrong op kind}}
    %new = transform.structured.interchange %op iterator_interchange = [0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
