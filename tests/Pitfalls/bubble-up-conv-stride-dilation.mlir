// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: correct
// Right: slice the input at offset * stride with size (size - 1) * stride + (filter - 1) * dilation + 1
// CHECK-NOT: -> tensor<1x4x3x3xf32>

func.func @main(%x: tensor<1x10x10x2xf32>, %filter: tensor<2x2x2x3xf32>, %init: tensor<1x4x3x3xf32>) -> tensor<1x2x2x2xf32> {
  %full = linalg.conv_2d_nhwc_hwcf {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%x, %filter : tensor<1x10x10x2xf32>, tensor<2x2x2x3xf32>)
      outs(%init : tensor<1x4x3x3xf32>) -> tensor<1x4x3x3xf32>
  %slice = tensor.extract_slice %full[0, 1, 1, 1] [1, 2, 2, 2] [1, 1, 1, 1] : tensor<1x4x3x3xf32> to tensor<1x2x2x2xf32>
  return %slice : tensor<1x2x2x2xf32>
}
