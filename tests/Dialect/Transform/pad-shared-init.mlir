// The result of a padded op is pinned to its init's buffer only if nothing else needs that.
// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter --lower-to-llvm | pyopt-run - --native | FileCheck %s

func.func @used_again(%a: tensor<3xi32>, %c: tensor<3xi32>) {
  %c1 = arith.constant 1 : index
  %r = linalg.add ins(%a, %a : tensor<3xi32>, tensor<3xi32>) outs(%c : tensor<3xi32>) -> tensor<3xi32>
  %new = tensor.extract %r[%c1] : tensor<3xi32>
  %old = tensor.extract %c[%c1] : tensor<3xi32>
  vector.print %new : i32
  vector.print %old : i32
  return
}

func.func @in_a_loop(%a: tensor<3xi32>, %c: tensor<i32>) {
  affine.for %i = 0 to 2 {
    %r = linalg.dot ins(%a, %a : tensor<3xi32>, tensor<3xi32>) outs(%c : tensor<i32>) -> tensor<i32>
    %x = tensor.extract %r[] : tensor<i32>
    vector.print %x : i32
  }
  return
}

// CHECK: 4
// CHECK-NEXT: 2
// CHECK-NEXT: 114
// CHECK-NEXT: 114
// CHECK-NEXT: 114
func.func @main() {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %c = arith.constant dense<100> : tensor<i32>
  call @used_again(%a, %a) : (tensor<3xi32>, tensor<3xi32>) -> ()
  call @in_a_loop(%a, %c) : (tensor<3xi32>, tensor<i32>) -> ()
  %r = linalg.dot ins(%a, %a : tensor<3xi32>, tensor<3xi32>) outs(%c : tensor<i32>) -> tensor<i32>
  %x = tensor.extract %r[] : tensor<i32>
  vector.print %x : i32
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.add", "linalg.dot"]} in %root : (!op) -> !op
    transform.structured.pad %ops pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
