// RUN: pyopt %s --fold-tensor-subset-ops --resolve-shaped-type-result-dims --test-transform-dialect-erase-schedule \
// RUN:   --test-tensor-transform-patterns="test-reassociative-reshape-folding test-drop-redundant-insert-slice-rank-expansion" \
// RUN:   --test-linalg-transform-patterns=test-swap-extract-slice-with-fill-pattern \
// RUN:   --test-linalg-transform-patterns=test-swap-subtensor-padtensor \
// RUN:   --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns \
// RUN:   --test-linalg-transform-patterns=test-erase-unnecessary-inputs \
// RUN:   | FileCheck %s

// CHECK-LABEL: @insertions
// CHECK-NEXT:  tensor.insert_slice %arg0 into %arg2[3, 1] [1, 4] [1, 1]
func.func @insertions(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %x = tensor.insert_slice %a into %b[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  %r = tensor.insert_slice %x into %c[3, 1] [1, 4] [1, 1] : tensor<4xf32> into tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

// CHECK-LABEL: @partial_insertion
// CHECK-COUNT-2: tensor.insert_slice
func.func @partial_insertion(%a: tensor<2xf32>, %b: tensor<4xf32>, %c: tensor<6xf32>) -> tensor<6xf32> {
  %x = tensor.insert_slice %a into %b[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %x into %c[1] [4] [1] : tensor<4xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @rank
// CHECK-NEXT:  tensor.extract_slice {{.*}} to tensor<1x4xf32>
// CHECK-NEXT:  return
func.func @rank(%a: tensor<5x6xf32>) -> tensor<1x4xf32> {
  %x = tensor.extract_slice %a[2, 0] [1, 4] [1, 1] : tensor<5x6xf32> to tensor<4xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// CHECK-LABEL: @size
// CHECK:       tensor.dim %arg0
func.func @size(%a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
  %zero = arith.constant 0 : index
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.dim %x, %zero : tensor<?xf32>
  return %r : index
}

// CHECK-LABEL: @fill
// CHECK:       linalg.fill {{.*}} -> tensor<2xf32>
func.func @fill(%a: tensor<6xf32>, %v: f32) -> tensor<2xf32> {
  %x = linalg.fill ins(%v : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %r = tensor.extract_slice %x[1] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @pad
// CHECK:       tensor.extract_slice %arg0[0] [1] [1]
// CHECK:       tensor.pad {{.*}} low[1] high[0]
func.func @pad(%a: tensor<4xf32>, %v: f32) -> tensor<2xf32> {
  %x = tensor.pad %a low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  %r = tensor.extract_slice %x[1] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @line
// CHECK:       tensor.expand_shape %arg0
func.func @line(%a: tensor<6xf32>, %b: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<6xf32> -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @twins
// CHECK:       linalg.generic {{.*}}]} outs(%arg0
// CHECK:       arith.mulf %out, %out
func.func @twins(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.mulf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-NOT: transform.named_sequence
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.yield
  }
}
