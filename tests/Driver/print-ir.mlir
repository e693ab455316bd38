// RUN: pyopt %s -o %t --cse --canonicalize --mlir-print-ir-before=cse --mlir-print-ir-after=canonicalize,cse 2>&1 \
// RUN:   | FileCheck %s
// CHECK: IR Dump Before CSE (cse) //----- //
// CHECK-NEXT: module {
// CHECK: arith.constant
// CHECK: IR Dump After CSE (cse) //----- //
// CHECK-NOT: arith.constant
// CHECK-NOT: Before
// CHECK: IR Dump After Canonicalizer (canonicalize) //----- //

// Neighbouring nested pipelines run as one.
// RUN: pyopt %s -o %t --mlir-disable-threading --mlir-print-ir-before-all \
// RUN:   -p 'builtin.module(func.func(cse),func.func(canonicalize))' 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: Before CSE
// NESTED-NEXT: func.func @first
// NESTED: Before Canonicalizer
// NESTED-NEXT: func.func @first
// NESTED: Before CSE
// NESTED-NEXT: func.func @second

// RUN: pyopt %s -o %t --mlir-disable-threading --mlir-print-ir-after-all --mlir-print-ir-after-change \
// RUN:   --mlir-print-ir-module-scope -p 'builtin.module(func.func(cse,canonicalize))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHANGE
// CHANGE: IR Dump After CSE (cse) ('func.func' operation: @first) //----- //
// CHANGE-NEXT: module {
// CHANGE-NOT: Dump

// RUN: not pyopt %s --cse --transform-interpreter --mlir-print-ir-after-failure 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILURE
// FAILURE-NOT: Dump
// FAILURE: error:
// FAILURE: IR Dump After InterpreterPass Failed (transform-interpreter) //----- //

func.func @first() {
  %unused = arith.constant 0 : i32
  return
}

func.func @second() {
  return
}
