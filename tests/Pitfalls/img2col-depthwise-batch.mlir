// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: invalid IR: linalg.batch_matvec gets 6 (batch x channel) matrices but only 3 filter vectors
// Right: rewrite it so that every image of the batch uses the same per-channel filter
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<2x4x5x3xf32>, %filter: tensor<2x3x3xf32>, %init: tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32> {
  %conv = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<2x4x5x3xf32>, tensor<2x3x3xf32>)
      outs(%init : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %conv : tensor<2x3x3x3xf32>
}
