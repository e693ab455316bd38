// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: invalid IR: the gather map simplifies to a bare loop index, so the 6 input rows clash with the 4 output rows
// Right: produce valid IR that reads only the first 4 of the 6 input rows
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x2x6x1xf32>, %filter: tensor<3x2x1x1xf32>, %init: tensor<1x3x4x1xf32>) -> tensor<1x3x4x1xf32> {
  %conv = linalg.conv_2d_nchw_fchw {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<1x2x6x1xf32>, tensor<3x2x1x1xf32>)
      outs(%init : tensor<1x3x4x1xf32>) -> tensor<1x3x4x1xf32>
  return %conv : tensor<1x3x4x1xf32>
}
