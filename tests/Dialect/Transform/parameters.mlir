// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @each_op_in_turn
// CHECK-COUNT-2: scf.for {{.*}} step %c3
// CHECK: transform.param.constant 3 : i64 -> !transform.param<i64>
// CHECK: transform.foreach %{{.*}} : !transform.any_op -> !transform.any_op {
func.func @each_op_in_turn(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-remark @below {{loop}}
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  // expected-remark @below {{loop}}
  %1 = linalg.log ins(%0 : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %size = transform.param.constant 3 : i64 -> !transform.param<i64>
    %loops = transform.foreach %all : !op -> !op {
    ^bb0(%one: !op):
      %tiled, %loop = transform.structured.tile_using_for %one tile_sizes [%size]
          : (!op, !transform.param<i64>) -> (!op, !op)
      transform.yield %loop : !op
    }
    transform.debug.emit_remark_at %loops, "loop" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @packed
// CHECK: linalg.exp
// CHECK: scf.forall {{.*}} in (2, 2)
// CHECK: linalg.log
func.func @packed(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = linalg.exp ins(%x : tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  %1 = linalg.log ins(%0 : tensor<8x8xf32>) outs(%x : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %log = transform.get_consumers_of_result %exp[0] : (!op) -> !op
    %two = transform.param.constant 2 : i64 -> !transform.any_param
    %both = transform.merge_handles %two, %two : !transform.any_param
    %tiled, %loop = transform.structured.tile_using_forall %log num_threads *(%both)
        : (!op, !transform.any_param) -> (!op, !op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected the type of the parameter attribute ('i32') to match the parameter type ('i64')}}
    %size = transform.param.constant 3 : i32 -> !transform.param<i64>
    transform.yield
  }
}

// -----

func.func @size_is_not_constant(%x: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %size = arith.addi %n, %n : index
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{requires param or handle to be the result of a constant like op}}
    %tiled, %loop = transform.structured.fuse %exp tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %none = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %generic = transform.structured.generalize %none : (!op) -> !op
    // expected-error @below {{op uses a handle associated with empty payload and invalidated}}
    transform.print %none : !op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence private @elsewhere(!transform.any_op)
}
