// RUN: pyopt %s --transform-interpreter -o %t 2>&1 | FileCheck %s
// RUN: pyopt %s --transform-interpreter --mlir-diagnostic-verbosity-level=warnings 2>&1 \
// RUN:   | FileCheck %s --check-prefix=QUIET

// CHECK: remark: here
// QUIET-NOT: remark: here
// QUIET: transform.named_sequence
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %root, "here" : !transform.any_op
    transform.yield
  }
}
