// REQUIRES: pyopt
// RUN: pyopt --convert-conv2d-to-img2col %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: refuses: "failed to apply"; convolutions with zero points are not handled
// Right: gather the i8 input and accumulate (extsi(in) - %in_zp) * (extsi(filter) - %filter_zp) in i32
// CHECK-NOT: conv_2d

func.func @main(%in: tensor<1x4x5x2xi8>, %filter: tensor<2x3x2x2xi8>, %in_zp: i32, %filter_zp: i32, %init: tensor<1x3x3x2xi32>) -> tensor<1x3x3x2xi32> {
  %conv = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%in, %filter, %in_zp, %filter_zp : tensor<1x4x5x2xi8>, tensor<2x3x2x2xi8>, i32, i32)
      outs(%init : tensor<1x3x3x2xi32>) -> tensor<1x3x3x2xi32>
  return %conv : tensor<1x3x3x2xi32>
}
