// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: wrong values: the contraction accumulates with arith.addi, which is xor on i1, while the convolution accumulates with or
// Right: accumulate with arith.ori (and multiply with arith.andi), so a result is true when %init or any product is true
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x4x5x2xi1>, %filter: tensor<2x2x2x2xi1>, %init: tensor<1x3x4x2xi1>) -> tensor<1x3x4x2xi1> {
  %conv = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<1x4x5x2xi1>, tensor<2x2x2x2xi1>)
      outs(%init : tensor<1x3x4x2xi1>) -> tensor<1x3x4x2xi1>
  return %conv : tensor<1x3x4x2xi1>
}
