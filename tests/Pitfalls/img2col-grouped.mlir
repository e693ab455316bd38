// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: refuses: "failed to apply"; grouped convolutions are not handled
// Right: gather per group and contract with the group as a batch dimension
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x2x2x4x5xf32>, %filter: tensor<2x3x2x2x3xf32>, %init: tensor<1x2x3x3x3xf32>) -> tensor<1x2x3x3x3xf32> {
  %conv = linalg.conv_2d_ngchw_gfchw {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter : tensor<1x2x2x4x5xf32>, tensor<2x3x2x2x3xf32>)
      outs(%init : tensor<1x2x3x3x3xf32>) -> tensor<1x2x3x3x3xf32>
  return %conv : tensor<1x2x3x3x3xf32>
}
