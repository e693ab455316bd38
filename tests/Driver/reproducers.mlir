// RUN: pyopt %s -p 'builtin.module(func.func(cse,canonicalize{top-down=false}),symbol-dce)' \
// RUN:   --mlir-generate-reproducer=%t | FileCheck %s --check-prefix=DONE
// RUN: FileCheck %s --check-prefix=SAVED < %t
// SAVED: func.func @f
// SAVED: mlir_reproducer: {
// SAVED-NEXT: pipeline: "builtin.module(func.func(cse,canonicalize{{.*}}top-down=false}),symbol-dce)",
// SAVED-NEXT: disable_threading: false,
// SAVED-NEXT: verify_each: false

// The saved pipeline runs only when it is asked for, and before any other pass.
// RUN: pyopt %t | FileCheck %s --check-prefix=SAVED
// RUN: pyopt %t --run-reproducer | FileCheck %s --check-prefix=DONE
// RUN: pyopt %t --run-reproducer --inline --dump-pass-pipeline 2>&1 | FileCheck %s --check-prefix=ORDER
// DONE: func.func @f
// DONE-NEXT: return %arg0
// DONE-NOT: mlir_reproducer
// ORDER: symbol-dce,
// ORDER-NEXT: inline

// A crash reproducer holds the IR from before the first pass.
// RUN: rm -f %t.crash && pyopt %s --cse --mlir-pass-pipeline-crash-reproducer=%t.crash
// RUN: not test -e %t.crash
// RUN: not pyopt %s --canonicalize --transform-interpreter \
// RUN:   --mlir-pass-pipeline-crash-reproducer=%t.crash 2>&1 | FileCheck %s --check-prefixes=FAILS,POINTS
// RUN: FileCheck %s --check-prefix=CRASH < %t.crash
// RUN: not pyopt %t.crash --run-reproducer 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: error: could not find a nested named sequence
// POINTS: error: Failures have been detected while processing an MLIR pass pipeline
// POINTS: note: Pipeline failed while executing [`InterpreterPass` on 'builtin.module' operation]: reproducer generated at `{{.*}}.crash`
// CRASH: arith.addi
// CRASH: verify_each: true

// mlir-opt spells out options that pyopt has no use for.
// RUN: sed 's/symbol-dce/one-shot-bufferize{dump-alias-sets=false}/' %t \
// RUN:   | pyopt --run-reproducer | FileCheck %s --check-prefix=DONE

// RUN: sed s/verify_each/other/ %t | not pyopt --run-reproducer 2>&1 | FileCheck %s --check-prefix=KEY
// KEY: error: unknown 'mlir_reproducer' resource key 'other'

func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
