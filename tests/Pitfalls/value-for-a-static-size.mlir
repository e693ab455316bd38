// REQUIRES: pyopt
// RUN: pyopt %s --linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=FUSED
// RUN: pyopt %s --one-shot-bufferize | FileCheck %s --check-prefix=BUFFERS

// `output_shape` may give a value where the result's type has a size. The type decides.

// FUSED-LABEL: @after_a_collapse
// FUSED: tensor.expand_shape %arg0 {{.*}} output_shape [2, 2, 2, 3]
// BUFFERS-LABEL: @after_a_collapse
// BUFFERS: memref.expand_shape {{.*}} output_shape [2, 2, 6]
func.func @after_a_collapse(%a: tensor<4x2x3xf32>, %n: index) -> tensor<2x2x6xf32> {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<4x2x3xf32> into tensor<4x6xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%n, 2, 6] : tensor<4x6xf32> into tensor<2x2x6xf32>
  return %1 : tensor<2x2x6xf32>
}

// FUSED-LABEL: @after_an_op
// FUSED-NEXT: linalg.abs
// FUSED-NEXT: tensor.expand_shape
func.func @after_an_op(%a: tensor<20xf32>, %n: index) -> tensor<4x5xf32> {
  %0 = linalg.abs ins(%a : tensor<20xf32>) outs(%a : tensor<20xf32>) -> tensor<20xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 5] : tensor<20xf32> into tensor<4x5xf32>
  return %1 : tensor<4x5xf32>
}
