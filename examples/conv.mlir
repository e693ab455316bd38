func.func @conv(%image: tensor<1x8x8x3xf32>, %filter: tensor<3x3x3x4xf32>,
                %init: tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf
      ins(%image, %filter : tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>)
      outs(%init : tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32>
  return %0 : tensor<1x6x6x4xf32>
}
// RUN: pyopt --convert-conv2d-to-img2col --check-semantics %s | FileCheck %s
// CHECK-NOT: linalg.conv_2d
// CHECK: tensor.expand_shape
