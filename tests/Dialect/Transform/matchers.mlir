// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics -o /dev/null

func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{sum}}
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{other}}
  %m = arith.muli %a, %x : i32
  return %m : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_sum(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.addi"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @is_arith(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.addi", "arith.muli"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @sum(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "sum" : !op
    transform.yield
  }
  transform.named_sequence @other(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "other" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.foreach_match in %op @is_sum -> @sum, @is_arith -> @other : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{found 2 : i64}}
  %a = arith.addi %x, %x : i32
  %m = arith.muli %a, %x : i32
  return %m : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_arith(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.addi", "arith.muli"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %all = transform.collect_matching @is_arith in %op : (!op) -> !op
    %sum = transform.select "arith.addi" in %all : (!op) -> !op
    %count = transform.num_associations %all : (!op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %count, "found" at %sum : !transform.param<i64>, !op
    transform.yield
  }
}

// -----

func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{defined here}}
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{result}}
  // expected-note @below {{value handle points to an op result #0}}
  %m = arith.muli %a, %x : i32
  return %m : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %first = transform.get_operand %op[except(-1)] : (!op) -> !transform.any_value
    %sum = transform.get_defining_op %first : (!transform.any_value) -> !op
    transform.debug.emit_remark_at %sum, "defined here" : !op
    %all = transform.get_result %op[all] : (!op) -> !transform.any_value
    transform.debug.emit_remark_at %all, "result" : !transform.any_value
    transform.yield
  }
}

// -----

func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  // expected-note @below {{while considering positions of this payload operation}}
  %m = arith.muli %a, %x : i32
  return %m : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    // expected-error @below {{position overflow 1 (updated from 1) for maximum 1}}
    %r = transform.get_result %op[1] : (!op) -> !transform.any_value
    transform.yield
  }
}

// -----

func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  // expected-remark @below {{went on}}
  %m = arith.muli %a, %x : i32
  return %m : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    transform.sequence %op : !op failures(suppress) {
    ^bb0(%inner: !op):
      transform.match.operation_name %inner ["arith.addi"] : !op
      transform.debug.emit_remark_at %inner, "went on" : !op
    }
    transform.yield
  }
}

// -----

func.func @f(%x: i32) -> i32 {
  // expected-remark @below {{7 : i64}}
  %a = arith.addi %x, %x : i32
  %m = arith.muli %a, %x : i32
  return %m : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_arith(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["arith.addi", "arith.muli"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %all = transform.collect_matching @is_arith in %op : (!op) -> !op
    %seven = transform.param.constant 7 : i64 -> !transform.param<i64>
    transform.foreach %all, %seven with_zip_shortest : !op, !transform.param<i64> {
    ^bb0(%one: !op, %number: !transform.param<i64>):
      transform.debug.emit_param_as_remark %number at %one : !transform.param<i64>, !op
    }
    // expected-error @below {{prior targets' payload size (2) differs from payload size (1) of target}}
    transform.foreach %all, %seven : !op, !transform.param<i64> {
    ^bb0(%one: !op, %number: !transform.param<i64>):
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{unresolved matcher symbol @missing}}
    %all = transform.collect_matching @missing in %root : (!op) -> !op
    transform.yield
  }
}
