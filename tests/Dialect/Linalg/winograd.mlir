// RUN: pyopt %s --test-linalg-transform-patterns=test-winograd-conv2d | FileCheck %s
// RUN: pyopt %s --test-linalg-transform-patterns=test-winograd-conv2d --test-linalg-transform-patterns=test-decompose-winograd-ops \
// RUN:   | FileCheck %s --check-prefix=LOOPS
// RUN: pyopt %s --transform-interpreter | FileCheck %s --check-prefix=TILED

// CHECK-LABEL: func @unaligned
// CHECK:      linalg.winograd_filter_transform fmr(F_4_3) {{.*}} -> tensor<6x6x5x3xf32>
// CHECK:      tensor.pad %arg0 low[0, 0, 0, 0] high[0, 3, 0, 0]
// CHECK:      linalg.winograd_input_transform {{.*}} -> tensor<6x6x2x1x2x5xf32>
// CHECK:      linalg.batch_matmul ins(%{{.*}} : tensor<36x4x5xf32>, tensor<36x5x3xf32>)
// CHECK:      tensor.pad %arg2 low[0, 0, 0, 0] high[0, 3, 0, 0]
// CHECK:      linalg.winograd_output_transform {{.*}} -> tensor<2x8x4x3xf32>
// CHECK-NEXT: tensor.extract_slice %{{.*}}[0, 0, 0, 0] [2, 5, 4, 3]

// LOOPS-LABEL: func @unaligned
// LOOPS:     arith.constant 1.024000e+03 : f32
// LOOPS-NOT: linalg.winograd
// LOOPS:     linalg.matmul ins(%{{.*}} : tensor<6x3xf32>, tensor<3x3xf32>)
// LOOPS:     linalg.matmul ins(%{{.*}} : tensor<6x6xf32>, tensor<6x6xf32>)
// LOOPS:     linalg.batch_matmul
// LOOPS:     linalg.matmul ins(%{{.*}} : tensor<4x6xf32>, tensor<6x4xf32>)

// TILED-LABEL: func @unaligned
// TILED:      scf.for %{{.*}} to %c3
// TILED:        linalg.winograd_input_transform fmr(F_2_3) {{.*}} -> tensor<4x4x1x2x2x5xf32>
// TILED:      linalg.batch_matmul
// TILED:      linalg.matmul ins(%{{.*}} : tensor<2x4xf32>, tensor<4x2xf32>)
func.func @unaligned(%a: tensor<2x7x6x5xf32>, %f: tensor<3x3x3x5xf32>, %c: tensor<2x5x4x3xf32>) -> tensor<2x5x4x3xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {chosen} ins(%a, %f : tensor<2x7x6x5xf32>, tensor<3x3x3x5xf32>)
      outs(%c : tensor<2x5x4x3xf32>) -> tensor<2x5x4x3xf32>
  return %r : tensor<2x5x4x3xf32>
}

// CHECK-LABEL: func @one_row
// CHECK: linalg.winograd_filter_transform fmr(F_2_5) {{.*}} -> tensor<1x6x1x1xf32>
func.func @one_row(%a: tensor<1x3x6x1xf32>, %f: tensor<1x1x5x1xf32>, %c: tensor<1x3x2x1xf32>) -> tensor<1x3x2x1xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %f : tensor<1x3x6x1xf32>, tensor<1x1x5x1xf32>)
      outs(%c : tensor<1x3x2x1xf32>) -> tensor<1x3x2x1xf32>
  return %r : tensor<1x3x2x1xf32>
}

// CHECK-LABEL: func @left_alone
// CHECK-NOT: linalg.winograd
// CHECK: return
func.func @left_alone(%a: tensor<1x5x5x1xf32>, %f: tensor<1x3x3x1xf32>, %g: tensor<1x4x4x1xf32>,
                      %b: tensor<?x4x4x1xf32>, %c: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %strided = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>}
      ins(%a, %f : tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>) outs(%c : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %even = linalg.conv_2d_nhwc_fhwc
      ins(%a, %g : tensor<1x5x5x1xf32>, tensor<1x4x4x1xf32>) outs(%strided : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %dynamic = linalg.conv_2d_nhwc_fhwc
      ins(%b, %f : tensor<?x4x4x1xf32>, tensor<1x3x3x1xf32>) outs(%even : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %dynamic : tensor<1x2x2x1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %conv = transform.structured.match attributes {chosen} in %root : (!op) -> !op
    %last = transform.structured.winograd_conv2d %conv {fmr = 0 : i32} : (!op) -> !op
    %input = transform.structured.match ops{["linalg.winograd_input_transform"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %input tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    %output = transform.structured.match ops{["linalg.winograd_output_transform"]} in %root : (!op) -> !op
    %loops = transform.structured.decompose_winograd_op %output : (!op) -> !op
    transform.yield
  }
}
