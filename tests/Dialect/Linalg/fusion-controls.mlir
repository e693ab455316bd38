// RUN: pyopt %s --test-linalg-elementwise-fusion-patterns=control-fusion-by-expansion | FileCheck %s --check-prefix=SPLIT
// RUN: pyopt %s --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-collapsing-control | FileCheck %s --check-prefix=MERGE
// RUN: pyopt %s --test-linalg-elementwise-fusion-patterns=fuse-multiuse-producer | FileCheck %s --check-prefix=CHAIN

#line = affine_map<(i) -> (i)>
#plane = affine_map<(i, j) -> (i, j)>

// SPLIT-LABEL: @expansion_needs_a_linalg_user
// SPLIT: linalg.fill {{.*}} -> tensor<2x3xf32>
// SPLIT: linalg.fill {{.*}} -> tensor<6xf32>
func.func @expansion_needs_a_linalg_user(%a: tensor<6xf32>, %b: tensor<2x3xf32>, %s: f32) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = linalg.fill ins(%s : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %2 = linalg.exp ins(%b : tensor<2x3xf32>) outs(%1 : tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = linalg.fill ins(%s : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %4 = tensor.expand_shape %3 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %2, %4 : tensor<2x3xf32>, tensor<2x3xf32>
}

// MERGE-LABEL: @collapsing_skips_the_first_operand
// MERGE: } -> tensor<2x3xf32>
// MERGE: } -> tensor<6xf32>
func.func @collapsing_skips_the_first_operand(%a: tensor<6xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %wide = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %0 = linalg.generic {indexing_maps = [#plane, #plane], iterator_types = ["parallel", "parallel"]}
      ins(%wide : tensor<2x3xf32>) outs(%b : tensor<2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  %1 = linalg.generic {indexing_maps = [#plane, #plane], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<2x3xf32>) outs(%wide : tensor<2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHAIN-LABEL: @chain_keeps_one_result
// CHAIN-NEXT: %0 = linalg.generic
// CHAIN-NOT: linalg.generic
func.func @chain_keeps_one_result(%a: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]} ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  %1 = linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]} ins(%0 : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.sin %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  %2 = linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]} ins(%1 : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.cos %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  return %2 : tensor<6xf32>
}
