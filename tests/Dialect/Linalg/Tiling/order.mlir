// A body that is no associative combiner takes its terms in order.
// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter --verify-diagnostics
// RUN: pyopt %s --test-transform-dialect-erase-schedule --linalg-tile=sizes=1,2 | pyopt-run - | FileCheck %s
// RUN: pyopt %s --test-transform-dialect-erase-schedule --linalg-tile=sizes=2,2 | pyopt-run - | FileCheck %s

// CHECK: 123456789
func.func @main() -> i32 {
  %digits = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %ten = arith.constant 10 : i32
  // expected-note @below {{when applied to this op}}
  %n = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%digits : tensor<3x3xi32>) outs(%zero : tensor<i32>) {
  ^bb0(%digit: i32, %so_far: i32):
    %shifted = arith.muli %so_far, %ten : i32
    %next = arith.addi %shifted, %digit : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  %r = tensor.extract %n[] : tensor<i32>
  return %r : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{that would reorder the terms of output #0}}
    transform.structured.interchange %op iterator_interchange = [1, 0] : (!op) -> !op
    transform.yield
  }
}
