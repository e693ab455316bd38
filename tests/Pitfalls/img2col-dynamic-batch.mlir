// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: refuses: "failed to apply", although only the batch size is dynamic
// Right: rewrite it, sizing the column tensor with tensor.dim of the batch
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<?x4x5x2xf32>, %filter: tensor<2x3x2x2xf32>, %init: tensor<?x3x3x2xf32>) -> tensor<?x3x3x2xf32> {
  %conv = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<?x4x5x2xf32>, tensor<2x3x2x2xf32>)
      outs(%init : tensor<?x3x3x2xf32>) -> tensor<?x3x3x2xf32>
  return %conv : tensor<?x3x3x2xf32>
}
