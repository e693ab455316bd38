// RUN: not pyopt %S/Inputs/wrong-expectations.mlir --split-input-file --verify-diagnostics 2>&1 | FileCheck %s
// CHECK-DAG: 1:1: error: unexpected error: custom op 'one' is unknown
// CHECK-DAG: 5:4: error: expected warning "'two'" was not produced
// CHECK-DAG: 10:4: error: expected remark "nothing" was not produced

// RUN: echo surprise | pyopt --verify-diagnostics=only-expected
// RUN: not pyopt %S/Inputs/wrong-expectations.mlir --verify-diagnostics=only-expected 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ONLY
// ONLY-NOT: unexpected
// ONLY: expected remark "nothing" was not produced

// RUN: sed -n 5,6p %S/Inputs/wrong-expectations.mlir | not pyopt --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SEVERITY
// SEVERITY: <stdin>:1:4: error: 'error' diagnostic emitted when expecting a 'warning'
