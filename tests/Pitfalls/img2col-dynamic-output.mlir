// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: invalid IR: a tensor.collapse_shape turns dynamic output dimensions into a static one
// Right: rewrite it with the sizes of %init read at run time
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x6x6x2xf32>, %filter: tensor<2x2x2x2xf32>, %init: tensor<1x?x?x2xf32>) -> tensor<1x?x?x2xf32> {
  %conv = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<1x6x6x2xf32>, tensor<2x2x2x2xf32>)
      outs(%init : tensor<1x?x?x2xf32>) -> tensor<1x?x?x2xf32>
  return %conv : tensor<1x?x?x2xf32>
}
