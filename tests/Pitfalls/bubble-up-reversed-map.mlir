// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: invalid IR: the input slice gets offset -2
// Right: read input elements 5, 4, 3 (slice at 3 with map 2 - i), or leave the IR unchanged

func.func @main(%x: tensor<8xf32>) -> tensor<3xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %full = linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %slice = tensor.extract_slice %full[2] [3] [1] : tensor<8xf32> to tensor<3xf32>
  return %slice : tensor<3xf32>
}
