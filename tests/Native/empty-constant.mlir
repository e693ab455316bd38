// REQUIRES: pyopt
// RUN: pyopt-run %s --native | FileCheck %s

// A splat keeps its one number, though the tensor has no element to hold it.
// CHECK: result 0: tensor<2x0xi8>
func.func @main() -> tensor<2x0xi8> {
  %0 = arith.constant dense<7> : tensor<2x0xi8>
  return %0 : tensor<2x0xi8>
}
