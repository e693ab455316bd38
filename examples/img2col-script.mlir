// img2col as a transform script, which is the only way to ask mlir-opt for it.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %convs = transform.structured.match ops{["linalg.conv_2d_nchw_fchw", "linalg.conv_2d_nhwc_hwcf"]}
        in %root : (!transform.any_op) -> !transform.any_op
    %columns, %results = transform.structured.convert_conv2d_to_img2col %convs
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// RUN: pyopt %S/conv.mlir --transform-preload-library=transform-library-paths=%s \
// RUN:   --transform-interpreter | FileCheck %s
// CHECK: tensor.empty() : tensor<1x36x27xf32>
