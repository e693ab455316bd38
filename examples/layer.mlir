// One layer of a ResNet: a 3x3 convolution of a 56x56 image, with 64 channels in and out.
func.func @main(%image: tensor<1x58x58x64xf32>, %filter: tensor<3x3x64x64xf32>,
                %init: tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf
      ins(%image, %filter : tensor<1x58x58x64xf32>, tensor<3x3x64x64xf32>)
      outs(%init : tensor<1x56x56x64xf32>) -> tensor<1x56x56x64xf32>
  return %0 : tensor<1x56x56x64xf32>
}
// RUN: pyopt --optimize-for-cpu %s | FileCheck %s
// REQUIRES: pyopt
// CHECK-NOT: linalg.conv_2d
// CHECK: vector.outerproduct
