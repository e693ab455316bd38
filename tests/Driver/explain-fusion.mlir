// REQUIRES: pyopt
// RUN: pyopt %s --linalg-fuse-elementwise-ops --canonicalize --explain --verify-diagnostics

// Only fusion's own reasons are given, not those of the many patterns that run beside it.
#same = affine_map<(i) -> (i)>
#pointwise = {indexing_maps = [#same, #same], iterator_types = ["parallel"]}

func.func @shared(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<2x2xf32>, tensor<4xf32>) {
  %init = tensor.empty() : tensor<4xf32>
  %square = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  // expected-remark @+1 {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %exp = linalg.generic #pointwise ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %0 = math.exp %a : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  // expected-remark @+1 {{fuse_with_producer did not apply: the producer has 2 users}}
  %sin = linalg.generic #pointwise ins(%exp : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %0 = math.sin %a : f32
    linalg.yield %0 : f32
  } -> tensor<4xf32>
  return %exp, %square, %sin : tensor<4xf32>, tensor<2x2xf32>, tensor<4xf32>
}
