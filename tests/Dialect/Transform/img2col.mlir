// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK:      IR printer: columns
// CHECK-NEXT: affine_map<(d0, d1, d2) -> (d0, d1 floordiv 4, d2 floordiv 3 + (d1 mod 4) floordiv 2, d2 mod 3 + d1 mod 2)>
// CHECK:      IR printer: last
// CHECK-NEXT: tensor.expand_shape {{.*}} : tensor<1x5x6xf32> into tensor<1x5x2x3xf32>
// CHECK:      ins(%collapsed, %{{.*}} : tensor<5x8xf32>, tensor<1x8x6xf32>)
func.func @conv(%i: tensor<1x2x3x4xf32>, %k: tensor<5x2x2x2xf32>, %o: tensor<1x5x2x3xf32>) -> tensor<1x5x2x3xf32> {
  %0 = linalg.conv_2d_nchw_fchw ins(%i, %k : tensor<1x2x3x4xf32>, tensor<5x2x2x2xf32>)
      outs(%o : tensor<1x5x2x3xf32>) -> tensor<1x5x2x3xf32>
  return %0 : tensor<1x5x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nchw_fchw"]} in %root : (!transform.any_op) -> !transform.any_op
    %columns, %last = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.print %columns {name = "columns"} : !transform.any_op
    transform.print %last {name = "last"} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @depthwise
// CHECK:       linalg.batch_matvec ins(%{{.*}} : tensor<3x4x4xf32>, tensor<3x4xf32>)
func.func @depthwise(%i: tensor<1x3x3x3xf32>, %k: tensor<2x2x3xf32>, %o: tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwc ins(%i, %k : tensor<1x3x3x3xf32>, tensor<2x2x3xf32>)
      outs(%o : tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.depthwise_conv_2d_nhwc_hwc"]} in %root : (!transform.any_op) -> !transform.any_op
    %columns, %last = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @complex_by_real
// CHECK:       %[[WIDE:.*]] = complex.create %in_{{.*}}, %cst
// CHECK-NEXT:  %[[PRODUCT:.*]] = complex.mul %in, %[[WIDE]]
// CHECK-NEXT:  complex.add %[[PRODUCT]], %out
func.func @complex_by_real(%i: tensor<1x3x3x1xcomplex<f32>>, %k: tensor<2x2x2x1xf32>, %o: tensor<1x2x2x2xcomplex<f32>>) -> tensor<1x2x2x2xcomplex<f32>> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%i, %k : tensor<1x3x3x1xcomplex<f32>>, tensor<2x2x2x1xf32>)
      outs(%o : tensor<1x2x2x2xcomplex<f32>>) -> tensor<1x2x2x2xcomplex<f32>>
  return %0 : tensor<1x2x2x2xcomplex<f32>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    %columns, %last = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @conv(%i: tensor<?x3x3x1xf32>, %k: tensor<2x2x1x2xf32>, %o: tensor<?x2x2x2xf32>) -> tensor<?x2x2x2xf32> {
  // expected-note @below {{when applied to this op}}
  %0 = linalg.conv_2d_nhwc_hwcf ins(%i, %k : tensor<?x3x3x1xf32>, tensor<2x2x1x2xf32>)
      outs(%o : tensor<?x2x2x2xf32>) -> tensor<?x2x2x2xf32>
  return %0 : tensor<?x2x2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to apply}}
    %columns, %last = transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
