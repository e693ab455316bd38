// A reshape stays where it is unless every operand can follow it.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --linalg-fuse-elementwise-ops --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: linalg-fuse-elementwise-ops: no rewrites

func.func @sizes_hold_only_in_a_branch(%a: tensor<?xf32>, %c: tensor<?xf32>, %n: index, %divides: i1, %other: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %e = linalg.exp ins(%a : tensor<?xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %divides -> tensor<?x4xf32> {
    // expected-remark @below {{the new sizes need to be right only when the reshape runs}}
    %0 = tensor.expand_shape %e [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
    scf.yield %0 : tensor<?x4xf32>
  } else {
    scf.yield %other : tensor<?x4xf32>
  }
  return %r : tensor<?x4xf32>
}

func.func @size_is_loaded_later(%a: tensor<?xf32>, %c: tensor<?xf32>, %m: memref<index>) -> tensor<?x4xf32> {
  %e = linalg.exp ins(%a : tensor<?xf32>) outs(%c : tensor<?xf32>) -> tensor<?xf32>
  %n = memref.load %m[] : memref<index>
  // expected-remark @below {{the new sizes are not known before the producer runs}}
  %r = tensor.expand_shape %e [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

func.func @one_element(%a: tensor<f32>, %c: tensor<f32>) -> tensor<1xf32> {
  %e = linalg.exp ins(%a : tensor<f32>) outs(%c : tensor<f32>) -> tensor<f32>
  // expected-remark @below {{the reshaped tensor has no dimension to split}}
  %r = tensor.expand_shape %e [] output_shape [1] : tensor<f32> into tensor<1xf32>
  return %r : tensor<1xf32>
}

func.func @rows_of_another_length(%a: tensor<3x4xf32>) -> tensor<2x6xf32> {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  // expected-remark @below {{both reshapes change the same dimension}}
  %r = tensor.expand_shape %0 [[0, 1]] output_shape [2, 6] : tensor<12xf32> into tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}

func.func @padding_counts(%a: tensor<3x2x2xf32>) -> tensor<4x4xf32> {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<3x2x2xf32> into tensor<3x4xf32>
  // expected-remark @below {{the padding is not one value}}
  %r = tensor.pad %0 low[0, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    %n = arith.index_cast %i0 : index to i32
    %y = arith.sitofp %n : i32 to f32
    tensor.yield %y : f32
  } : tensor<3x4xf32> to tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @merged_dimension_is_padded(%a: tensor<2x2xf32>, %v: f32) -> tensor<5xf32> {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  // expected-remark @below {{the reshape changes a padded dimension}}
  %r = tensor.pad %0 low[0] high[1] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

func.func @pad_knows_the_merged_size(%a: tensor<3x?x2xf32>, %v: f32) -> tensor<4x8xf32> {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<3x?x2xf32> into tensor<3x?xf32>
  // expected-remark @below {{the pad makes a reshaped size static}}
  %r = tensor.pad %0 low[0, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : f32
  } : tensor<3x?xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

func.func @constant_is_broadcast(%c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %row = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  // expected-remark @below {{the op does not move each element exactly once}}
  %r = linalg.broadcast ins(%row : tensor<2xf32>) outs(%c : tensor<2x2xf32>) dimensions = [0]
  return %r : tensor<2x2xf32>
}

func.func @pad_contradicts_its_type(%a: tensor<2x3x4xf32>, %x: f32) -> tensor<6x9xf32> {
  %one = arith.constant 1 : index
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  // expected-remark @below {{the pad's constant amounts contradict its type}}
  %r = tensor.pad %flat low[0, %one] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<6x4xf32> to tensor<6x9xf32>
  return %r : tensor<6x9xf32>
}
