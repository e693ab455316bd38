// REQUIRES: pyopt
// RUN: pyopt --linalg-fuse-elementwise-ops %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: %base is replaced by tensor.empty although only the even elements are written
// Right: keep %base as the outs operand so that the odd elements survive

func.func @main(%x: tensor<4xf32>, %base: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%base : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
