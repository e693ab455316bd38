// REQUIRES: pyopt
// RUN: pyopt %s --convert-conv-to-img2col --check-semantics | FileCheck %s
// RUN: pyopt %s --convert-conv2d-to-img2col --explain -o %t 2>&1 | FileCheck %s --check-prefix=WHY

// CHECK-NOT: conv_
// WHY: did not apply: it is not a 2-D convolution; --convert-conv-to-img2col takes any rank

func.func @plain(%x: tensor<?xi32>, %k: tensor<3xi32>, %o: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.conv_1d ins(%x, %k : tensor<?xi32>, tensor<3xi32>) outs(%o : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @depthwise(%x: tensor<2x3x9xf32>, %k: tensor<3x2xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.depthwise_conv_1d_ncw_cw {strides = dense<2> : tensor<1xi64>}
      ins(%x, %k : tensor<2x3x9xf32>, tensor<3x2xf32>) outs(%o : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

func.func @volume(%x: tensor<1x2x?x?x4xi32>, %k: tensor<3x2x2x1x2xi32>, %o: tensor<1x3x?x?x3xi32>) -> tensor<1x3x?x?x3xi32> {
  %r = linalg.conv_3d_ncdhw_fcdhw ins(%x, %k : tensor<1x2x?x?x4xi32>, tensor<3x2x2x1x2xi32>)
      outs(%o : tensor<1x3x?x?x3xi32>) -> tensor<1x3x?x?x3xi32>
  return %r : tensor<1x3x?x?x3xi32>
}

func.func @multiplied(%x: tensor<1x?x3x3x2xi32>, %k: tensor<2x2x1x2x3xi32>, %o: tensor<1x?x2x3x2x3xi32>) -> tensor<1x?x2x3x2x3xi32> {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%x, %k : tensor<1x?x3x3x2xi32>, tensor<2x2x1x2x3xi32>)
      outs(%o : tensor<1x?x2x3x2x3xi32>) -> tensor<1x?x2x3x2x3xi32>
  return %r : tensor<1x?x2x3x2x3xi32>
}
