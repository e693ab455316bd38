// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: refuses: "failed to apply" for any dilation other than 1
// Right: gather row oh + 2 * kh and column ow + 3 * kw, then contract
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x2x7x6xf32>, %filter: tensor<2x2x3x2xf32>, %init: tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32> {
  %conv = linalg.conv_2d_nchw_fchw {dilations = dense<[2, 3]> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<1x2x7x6xf32>, tensor<2x2x3x2xf32>)
      outs(%init : tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  return %conv : tensor<1x2x3x3xf32>
}
