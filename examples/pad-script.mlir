// Pads the greatest of five numbers to eight. The script leaves the padding value to pyopt.
func.func @greatest(%x: tensor<5xf32>, %start: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.maximumf } ins(%x : tensor<5xf32>) outs(%start : tensor<f32>)
      dimensions = [0]
  return %r : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %max = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    transform.structured.pad %max pad_to_multiple_of [4] {padding_dimensions = [0]}
        : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter | FileCheck %s
// CHECK: %[[LEAST:.*]] = arith.constant 0xFF800000 : f32
// CHECK: tensor.yield %[[LEAST]]
// CHECK: linalg.reduce {{.*}} : tensor<8xf32>)
