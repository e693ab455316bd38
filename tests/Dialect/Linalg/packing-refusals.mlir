// A pack becomes a reshape, and a product gets blocks, only if no element changes its place.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns --linalg-block-pack-matmul=block-factors=2,2,2 --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: test-linalg-transform-patterns: no rewrites
// CHECK: linalg-block-pack-matmul: no rewrites

func.func @pack_pads(%a: tensor<7xf32>, %d: tensor<2x4xf32>, %v: f32) -> tensor<2x4xf32> {
  // expected-remark @below {{it may pad}}
  %r = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

func.func @pack_into_squares(%a: tensor<4x4xf32>, %d: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  // expected-remark @below {{it reorders the elements}}
  %r = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %d : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return %r : tensor<2x2x2x2xf32>
}

func.func @dynamic_unpack(%a: tensor<?x4xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  // expected-remark @below {{it may drop padding}}
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @unpack_drops_padding(%a: tensor<2x4xf32>, %d: tensor<7xf32>) -> tensor<7xf32> {
  // expected-remark @below {{no reshape leads from the one type to the other}}
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x4xf32> -> tensor<7xf32>
  return %r : tensor<7xf32>
}

func.func @dynamic_tile(%a: tensor<?xf32>, %d: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  // expected-remark @below {{a tile size is dynamic}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @broadcast_factor(%a: tensor<4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-remark @below {{an input is broadcast}}
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @transposed_batch(%a: tensor<2x4x4xf32>, %b: tensor<2x4x4xf32>, %c: tensor<2x4x4xf32>) -> tensor<2x4x4xf32> {
  // expected-remark @below {{it has maps of its own}}
  %r = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, k, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%c : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return %r : tensor<2x4x4xf32>
}

func.func @products_are_subtracted(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-remark @below {{the op does not sum the products of two inputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %p = arith.mulf %x, %w : f32
    %y = arith.subf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
