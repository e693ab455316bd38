// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --convert-conv2d-to-img2col --check-semantics \
// RUN:   --verify-diagnostics --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file --convert-conv2d-to-img2col=index-in-body --check-semantics \
// RUN:   --verify-diagnostics --mlir-print-local-scope | FileCheck %s --check-prefix=BODY

// CHECK-LABEL: @strided_and_dilated
// CHECK:      tensor.empty() : tensor<2x12x8xi8>
// CHECK-NEXT: (d0, (d1 floordiv 4) * 2 + (d2 floordiv 4) * 3, d1 mod 4 + ((d2 mod 4) floordiv 2) * 2, d2 mod 2)
// CHECK:      %[[PRODUCT:.*]] = arith.muli
// CHECK-NEXT: arith.addi %[[PRODUCT]], %out : i32
// BODY-LABEL: @strided_and_dilated
// BODY:       linalg.index 2
// BODY:       tensor.extract %arg0
func.func @strided_and_dilated(%i: tensor<2x8x6x2xi8>, %k: tensor<2x2x2x5xi8>, %o: tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%i, %k : tensor<2x8x6x2xi8>, tensor<2x2x2x5xi8>) outs(%o : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  return %0 : tensor<2x3x4x5xi32>
}

// -----

// The group is a batch of the product, and channels come first, so the filter does too.
// CHECK-LABEL: @grouped_and_quantized
// CHECK:      ins(%collapsed, %{{.*}}, %arg4, %arg3 : tensor<2x3x8xi8>, tensor<1x2x8x9xi8>, i32, i32)
// CHECK-COUNT-2: arith.subi
func.func @grouped_and_quantized(%i: tensor<1x2x2x4x4xi8>, %k: tensor<2x3x2x2x2xi8>, %o: tensor<1x2x3x3x3xi32>, %zi: i32, %zk: i32) -> tensor<1x2x3x3x3xi32> {
  %0 = linalg.conv_2d_ngchw_gfchw_q ins(%i, %k, %zi, %zk : tensor<1x2x2x4x4xi8>, tensor<2x3x2x2x2xi8>, i32, i32)
      outs(%o : tensor<1x2x3x3x3xi32>) -> tensor<1x2x3x3x3xi32>
  return %0 : tensor<1x2x3x3x3xi32>
}

// -----

// CHECK-LABEL: @depthwise_batch
// CHECK-NOT:  linalg.batch_matvec
// CHECK:      ins(%{{.*}} : tensor<2x4x3x4xf32>, tensor<4x3xf32>) outs(%{{.*}} : tensor<2x4x3xf32>)
func.func @depthwise_batch(%i: tensor<2x3x3x3xf32>, %k: tensor<2x2x3xf32>, %o: tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%i, %k : tensor<2x3x3x3xf32>, tensor<2x2x3xf32>) outs(%o : tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32>
  return %0 : tensor<2x2x2x3xf32>
}

// -----

// CHECK-LABEL: @booleans_in_a_larger_image
// CHECK:      tensor.extract_slice %arg0[0, 0, 0, 0] [1, 1, 4, 1] [1, 1, 1, 1]
// CHECK:      arith.andi
// CHECK-NEXT: arith.ori
func.func @booleans_in_a_larger_image(%i: tensor<1x1x6x1xi1>, %k: tensor<1x1x1x1xi1>, %o: tensor<1x1x4x1xi1>) -> tensor<1x1x4x1xi1> {
  %0 = linalg.conv_2d_nchw_fchw ins(%i, %k : tensor<1x1x6x1xi1>, tensor<1x1x1x1xi1>) outs(%o : tensor<1x1x4x1xi1>) -> tensor<1x1x4x1xi1>
  return %0 : tensor<1x1x4x1xi1>
}

// -----

// A dynamic batch fits in an indexing map.
// CHECK-LABEL: @dynamic_batch
// CHECK:      tensor.empty(%dim) : tensor<?x8x4xf32>
// CHECK-NEXT: ins(%arg0 : tensor<?x2x3x3xf32>)
func.func @dynamic_batch(%i: tensor<?x2x3x3xf32>, %k: tensor<5x2x2x2xf32>, %o: tensor<?x5x2x2xf32>) -> tensor<?x5x2x2xf32> {
  %0 = linalg.conv_2d_nchw_fchw ins(%i, %k : tensor<?x2x3x3xf32>, tensor<5x2x2x2xf32>) outs(%o : tensor<?x5x2x2xf32>) -> tensor<?x5x2x2xf32>
  return %0 : tensor<?x5x2x2xf32>
}

// -----

// A dynamic window does not.
// CHECK-LABEL: @dynamic_image
// CHECK:      tensor.empty(%{{.*}}) : tensor<?x?x?xf32>
// CHECK:      affine.apply affine_map<()[s0, s1, s2] -> ({{.*}} floordiv s{{.}})>
// CHECK:      tensor.extract %arg0
func.func @dynamic_image(%i: tensor<?x?xf32>, %k: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.conv_2d ins(%i, %k : tensor<?x?xf32>, tensor<?x?xf32>) outs(%o : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @left_alone
// CHECK:      linalg.conv_2d
// CHECK:      linalg.conv_1d
func.func @left_alone(%i: memref<3x3xf32>, %k: memref<2x2xf32>, %o: memref<2x2xf32>, %line: tensor<1xf32>) -> tensor<1xf32> {
  // expected-remark @below {{not converted to img2col: it works on memrefs}}
  linalg.conv_2d ins(%i, %k : memref<3x3xf32>, memref<2x2xf32>) outs(%o : memref<2x2xf32>)
  %0 = linalg.conv_1d ins(%line, %line : tensor<1xf32>, tensor<1xf32>) outs(%line : tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
