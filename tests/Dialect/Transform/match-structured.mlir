// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics -o /dev/null

func.func @product(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      transform.match.structured.body %s {contraction = ["arith.mulf", "arith.addf"]} : !op
      transform.match.structured.body %s {reduction_position = 0} : !op
      transform.match.structured.input %s[all] {projected_permutation} : !op
      transform.match.structured.dim %s[-1] {reduction} : !op
      %sizes = transform.match.structured.dim %s[except(-1)] {parallel} : (!op) -> !int
      // expected-remark @below {{10 : i64, 14 : i64}}
      transform.debug.emit_param_as_remark %sizes : !int
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %s : (!op) -> (!int, !int, !int, !int)
      %inputs = transform.match.structured.num_inputs %s : (!op) -> !int
      %inits = transform.match.structured.num_inits %s : (!op) -> !int
      %rank = transform.match.structured.rank %s : (!op) -> !int
      transform.match.param.cmpi eq %k, %inputs : !int
      transform.match.param.cmpi eq %n, %inits : !int
      transform.match.param.cmpi gt %rank, %k : !int
      %init = transform.match.structured.init %s[0] : (!op) -> !value
      %bits = transform.match.structured.elemental_bitwidth %init : (!value) -> !int
      // expected-remark @below {{32}}
      transform.debug.emit_param_as_remark %bits : !int
      %user = transform.match.structured.result %s[0] single : (!op) -> !op
      transform.match.operation_name %user ["func.return"] : !op
    }
    transform.yield
  }
}

// -----

func.func @convolution(%a: tensor<2x20x4xf32>, %b: tensor<3x4x5xf32>, %c: tensor<2x6x5xf32>) -> tensor<2x6x5xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %b : tensor<2x20x4xf32>, tensor<3x4x5xf32>) outs(%c : tensor<2x6x5xf32>) -> tensor<2x6x5xf32>
  return %r : tensor<2x6x5xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      %p:8 = transform.match.structured.classify_convolution_dims %s : (!op) -> (!int, !int, !int, !int, !int, !int, !int, !int)
      %all = transform.merge_handles %p#0, %p#1, %p#2, %p#3, %p#4, %p#5, %p#6, %p#7 : !int
      // expected-remark @below {{0 : i64, 1 : i64, 2 : i64, 3 : i64, 4 : i64, 3 : i64, 2 : i64}}
      transform.debug.emit_param_as_remark %all : !int
    }
    transform.yield
  }
}

// -----

func.func @suppressed(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %found:2 = transform.match.structured failures(suppress) %op : (!op) -> (!int, !int) {
    ^bb0(%s: !op):
      %rank = transform.match.structured.rank %s : (!op) -> !int
      transform.match.structured.body %s {elementwise} : !op
      %inputs = transform.match.structured.num_inputs %s : (!op) -> !int
      transform.match.structured.yield %rank, %inputs : !int, !int
    }
    %all = transform.merge_handles %found#0, %found#1 : !int
    %count = transform.num_associations %all : (!int) -> !int
    // expected-remark @below {{1}}
    transform.debug.emit_param_as_remark %count : !int
    transform.yield
  }
}

// -----

func.func private @f()
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{expected a Linalg op}}
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      transform.match.structured.yield
    }
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      // expected-error @below {{expects dimension #2 to be parallel}}
      transform.match.structured.dim %s[all] {parallel} : !op
    }
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      // expected-error @below {{the indexing map for input #1 is not a permutation}}
      transform.match.structured.input %s[1] {permutation} : !op
    }
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      // expected-error @below {{output(init) #0 is not produced by an operation}}
      transform.match.structured.init %s[0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      // expected-error @below {{not a passthrough}}
      transform.match.structured.body %s {passthrough} : !op
    }
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%s: !op):
      // expected-error @below {{expected predicate to apply to the surrounding structured op}}
      transform.match.structured.rank %op : (!op) -> !int
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["none"]} in %root : (!op) -> !op
    // expected-note @below {{value # 0 associated with the parameter defined here}}
    %one = transform.param.constant 1 : i64 -> !int
    // expected-error @below {{expected parameter to be less than 1, got 1}}
    transform.match.param.cmpi lt %one, %one : !int
    transform.yield
  }
}
