// Ops that a vector would compute otherwise stay as they are, and --explain says why.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --split-input-file --transform-interpreter --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK-COUNT-1: transform-interpreter: no rewrites

func.func @last_row_wins(%a: tensor<4x4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{a parallel loop does not index an output}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @empty(%a: tensor<0xf32>, %c: tensor<0xf32>) -> tensor<0xf32> {
  // expected-remark @below {{a vector cannot be empty}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<0xf32>) outs(%c : tensor<0xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<0xf32>
  return %r : tensor<0xf32>
}

func.func @complex_numbers(%a: tensor<4xcomplex<f32>>, %c: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  // expected-remark @below {{a vector cannot hold complex}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xcomplex<f32>>) outs(%c : tensor<4xcomplex<f32>>) {
  ^bb0(%x: complex<f32>, %out: complex<f32>):
    linalg.yield %x : complex<f32>
  } -> tensor<4xcomplex<f32>>
  return %r : tensor<4xcomplex<f32>>
}

func.func @assertion(%a: tensor<4xi1>, %c: tensor<4xi1>) -> tensor<4xi1> {
  // expected-remark @below {{cf.assert has no form for vectors}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi1>) outs(%c : tensor<4xi1>) {
  ^bb0(%x: i1, %out: i1):
    cf.assert %x, "false"
    linalg.yield %x : i1
  } -> tensor<4xi1>
  return %r : tensor<4xi1>
}

func.func @lookup_in_a_matrix(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-remark @below {{a tensor.extract without exactly one index needs vectorize_nd_extract}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %i = linalg.index 0 : index
    %y = tensor.extract %a[%i, %i] : tensor<4x4xf32>
    linalg.yield %y : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @window_in_two_dimensions(%a: tensor<4x4xf32>, %b: tensor<2x2xf32>, %c: tensor<3x3xf32>) -> tensor<3x3xf32> {
  // expected-remark @below {{its window does not slide along exactly one dimension}}
  %r = linalg.conv_2d ins(%a, %b : tensor<4x4xf32>, tensor<2x2xf32>) outs(%c : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

func.func @no_filter(%a: tensor<7xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-remark @below {{it does not have an image, a filter and one output}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<7xf32>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @window_starts_late(%a: tensor<8xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{the window does not move forwards in even steps}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k + 1)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<8xf32>, tensor<3xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %p = arith.mulf %x, %w : f32
    %y = arith.addf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @products_are_subtracted(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{the output is not accumulated by one op that a vector can reduce with}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<6xf32>, tensor<3xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %p = arith.mulf %x, %w : f32
    %y = arith.subf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @weights_are_added_too(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{the body does more than convert, multiply and accumulate}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<6xf32>, tensor<3xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %d = arith.addf %x, %w : f32
    %p = arith.mulf %d, %w : f32
    %y = arith.addf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @weights_for_each_pixel(%a: tensor<6xf32>, %b: tensor<4x3xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{its loops are not those of a plain or depthwise convolution, or a pooling}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<6xf32>, tensor<4x3xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %p = arith.mulf %x, %w : f32
    %y = arith.addf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @pooling_across_channels(%a: tensor<1x6x2xf32>, %b: tensor<3x2x2xf32>, %c: tensor<1x4x2xf32>) -> tensor<1x4x2xf32> {
  // expected-remark @below {{a pooling cannot mix channels}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, f, k, c) -> (n, w + k, c)>, affine_map<(n, w, f, k, c) -> (k, c, f)>, affine_map<(n, w, f, k, c) -> (n, w, f)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<1x6x2xf32>, tensor<3x2x2xf32>) outs(%c : tensor<1x4x2xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %y = arith.addf %s, %x : f32
    linalg.yield %y : f32
  } -> tensor<1x4x2xf32>
  return %r : tensor<1x4x2xf32>
}

func.func @dynamic_copy(%a: memref<?xf32>, %b: memref<?xf32>) {
  // expected-remark @below {{a size is dynamic}}
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.structured.vectorize_children_and_apply_patterns %op : (!op) -> !op
    transform.yield
  }
}
