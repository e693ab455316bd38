// RUN: pyopt %s --linalg-specialize-generic-ops | FileCheck %s
// RUN: pyopt %s --linalg-morph-ops=named-to-category --simplify-depthwise-conv --linalg-inline-scalar-operands | FileCheck %s --check-prefix=OTHER

// CHECK-LABEL: @product
// CHECK:       linalg.matmul
func.func @product(%a: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>], iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %s: f32):
    %p = arith.mulf %y, %x : f32
    %t = arith.addf %p, %s : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @window
// CHECK:       linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
func.func @window(%a: tensor<1x8x1xf32>, %w: tensor<2x1x1xf32>, %c: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, f, k, c) -> (n, w * 2 + k * 3, c)>, affine_map<(n, w, f, k, c) -> (k, c, f)>, affine_map<(n, w, f, k, c) -> (n, w, f)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %w : tensor<1x8x1xf32>, tensor<2x1x1xf32>) outs(%c : tensor<1x3x1xf32>) {
  ^bb0(%x: f32, %y: f32, %s: f32):
    %p = arith.mulf %x, %y : f32
    %t = arith.addf %s, %p : f32
    linalg.yield %t : f32
  } -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}

// CHECK-LABEL: @swapped_and_broadcast
// CHECK:       %[[WIDE:.*]] = linalg.broadcast ins(%arg1
// CHECK:       linalg.sub ins(%[[WIDE]], %arg0
func.func @swapped_and_broadcast(%a: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2xf32>) outs(%a : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %s: f32):
    %t = arith.subf %y, %x : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// OTHER-LABEL: @scalar
// OTHER:       linalg.generic {{.*}} outs(%arg1
// OTHER:       tensor.extract %arg0[%c1]
func.func @scalar(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%b : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    linalg.yield %x : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// OTHER-LABEL: @category
// OTHER:       linalg.elementwise kind=#linalg.elementwise_kind<tanh>
func.func @category(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.tanh ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// OTHER-LABEL: @multiplier
// OTHER:       linalg.depthwise_conv_2d_nhwc_hwc {
// OTHER:       tensor.expand_shape
func.func @multiplier(%a: tensor<1x3x3x2xf32>, %w: tensor<2x2x2x1xf32>, %c: tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %w : tensor<1x3x3x2xf32>, tensor<2x2x2x1xf32>) outs(%c : tensor<1x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32>
  return %r : tensor<1x2x2x2x1xf32>
}
