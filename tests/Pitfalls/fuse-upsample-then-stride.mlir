// REQUIRES: pyopt
// RUN: pyopt --linalg-fuse-elementwise-ops %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: invalid IR: (i * 2) floordiv 2 simplifies to i, so the 4-element input clashes with the 3-iteration loop
// Right: produce valid IR that squares the first 3 input elements (slice the input, or do not fuse)

func.func @main(%x: tensor<4xf32>) -> tensor<3xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%e : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %e2 = tensor.empty() : tensor<3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%p : tensor<8xf32>) outs(%e2 : tensor<3xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.mulf %a, %a : f32
    linalg.yield %n : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
