// RUN: pyopt %s -o %t --mlir-disable-threading --mlir-timing \
// RUN:   -p 'builtin.module(func.func(canonicalize),cse)' 2>&1 | FileCheck %s

// CHECK: ... Execution time report ...
// CHECK: Total Execution Time: {{[0-9.]+}} seconds
// CHECK: {{[0-9.]+ \( *[0-9.]+%\)}} Parser
// CHECK-NEXT: 'func.func' Pipeline
// CHECK-NEXT: Canonicalizer
// CHECK-NEXT: CSE
// CHECK: Output
// CHECK-NEXT: Rest
// CHECK-NEXT: (100.0%) Total

func.func private @f()
