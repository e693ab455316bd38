// REQUIRES: pyopt
// RUN: pyopt %s | pyopt | FileCheck %s

// mlir-opt prints both cases as 2^64 - 1, and cannot read that.
func.func @f(%long: i64, %longer: i128) {
  // CHECK: 18446744073709551615: ^bb1
  cf.switch %long : i64, [default: ^next, -1: ^next]
^next:
  // CHECK: 340282366920938463463374607431768211455: ^bb2
  cf.switch %longer : i128, [default: ^end, -1: ^end]
^end:
  return
}
