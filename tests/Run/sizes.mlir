// Random inputs have dynamic sizes that fit together.
// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize | pyopt-run %s --same-as - --trials 1 | FileCheck %s

// The rows that the reshape needs upset the unpack before it, which then needs more tiles.
// CHECK: @unpack_and_split agrees: {{[1-9][0-9]*}} elements
func.func @unpack_and_split(%tiles: tensor<?x4xi8>, %rows: index, %groups: index) -> tensor<?x100xi8> {
  %empty = tensor.empty(%rows) : tensor<?xi8>
  %flat = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %empty : tensor<?x4xi8> -> tensor<?xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%groups, 100] : tensor<?xi8> into tensor<?x100xi8>
  return %r : tensor<?x100xi8>
}

// CHECK: @rank_from_casts agrees: 3 elements
func.func @rank_from_casts(%x: tensor<*xf32>) -> tensor<1x3x1xf32> {
  %same = tensor.cast %x : tensor<*xf32> to tensor<*xf32>
  %r = tensor.cast %same : tensor<*xf32> to tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}

// CHECK: @folded_shape agrees: 2 elements
func.func @folded_shape(%x: tensor<2x5xf32>) -> tensor<2xindex> {
  %r = shape.shape_of %x : tensor<2x5xf32> -> tensor<2xindex>
  return %r : tensor<2xindex>
}
