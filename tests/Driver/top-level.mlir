// RUN: pyopt %s --no-implicit-module -p 'func.func(canonicalize)' | FileCheck %s
// CHECK-NOT: module
// CHECK: func.func @alone
// CHECK-NEXT: return
func.func @alone() {
  %unused = arith.constant 0 : i32
  return
}

// RUN: echo | not pyopt --no-implicit-module 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: <stdin>:0:0: error: source must contain a single top-level operation, found: 0

// RUN: echo '"my.op"() : () -> ()' > %t
// RUN: pyopt %t --allow-unregistered-dialect | FileCheck %s --check-prefix=ALLOWED
// RUN: not pyopt %t 2>&1 | FileCheck %s --check-prefix=REFUSED
// ALLOWED: "my.op"()
// REFUSED: operation being parsed with an unregistered dialect
