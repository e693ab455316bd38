// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: refuses: "failed to apply"; the NCHW depthwise layout, which torch-mlir emits, is not handled
// Right: gather the 3x3 windows of each channel and contract them with the filter of that channel
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x3x6x6xf32>, %filter: tensor<3x3x3xf32>, %init: tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32> {
  %conv = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
      ins(%in, %filter : tensor<1x3x6x6xf32>, tensor<3x3x3xf32>)
      outs(%init : tensor<1x3x2x2xf32>) -> tensor<1x3x2x2xf32>
  return %conv : tensor<1x3x2x2xf32>
}
