// One dash or two, a file or standard input, and `--` before a file.
// RUN: pyopt %s --canonicalize | FileCheck %s
// RUN: pyopt -canonicalize < %s | FileCheck %s
// RUN: pyopt -canonicalize - -o - < %s | FileCheck %s
// RUN: pyopt -canonicalize --mlir-disable-threading -- %s | FileCheck %s
// RUN: pyopt %s -canonicalize -o %t && FileCheck %s < %t
// RUN: pyopt %s -canonicalize --o=%t.2 && FileCheck %s < %t.2
// RUN: pyopt %s @%S/Inputs/flags.txt 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=FILE < %t.err
// RUN: pyopt %s -canonicalize --verify-each=0 --verify-roundtrip | FileCheck %s

// The last occurrence of a boolean wins.
// RUN: pyopt %s -canonicalize -mlir-print-op-generic -mlir-print-op-generic=False | FileCheck %s

// CHECK: func.func @f
// CHECK-NEXT: return %arg0
// FILE: max-iterations=2 {{.*}} top-down=false
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
