// REQUIRES: pyopt
// RUN: pyopt %s --convert-conv2d-to-img2col --check-semantics | FileCheck %s

// linalg.batch_matvec would not verify with these conversions in its body.
// CHECK-LABEL: @depthwise_converts_to_complex
// CHECK-NOT: linalg.batch_matvec
// CHECK: complex.mul
func.func @depthwise_converts_to_complex(%image: tensor<1x3x3x2xcomplex<f32>>, %filter: tensor<2x2x2xi32>, %init: tensor<1x2x2x2xcomplex<f32>>) -> tensor<1x2x2x2xcomplex<f32>> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %filter : tensor<1x3x3x2xcomplex<f32>>, tensor<2x2x2xi32>)
      outs(%init : tensor<1x2x2x2xcomplex<f32>>) -> tensor<1x2x2x2xcomplex<f32>>
  return %0 : tensor<1x2x2x2xcomplex<f32>>
}
