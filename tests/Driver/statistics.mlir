// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize --mlir-pass-statistics -o %t 2>&1 | FileCheck %s

// CHECK: Canonicalizer
// CHECK-NEXT: (S) 1 ops-added
// CHECK-NEXT: (S) 1 ops-removed
// CHECK-NEXT: (S) 1 xor_itself
func.func @f(%x: i8) -> i8 {
  %zero = arith.xori %x, %x : i8
  return %zero : i8
}
