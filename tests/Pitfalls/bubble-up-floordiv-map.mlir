// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: slices the input at 1 and keeps i floordiv 2, reading elements 1, 1, 2, 2
// Right: read input elements 1, 2, 2, 3 (fold the offset into the map), or leave the IR unchanged

func.func @main(%x: tensor<5xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<10xf32>
  %full = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<5xf32>) outs(%e : tensor<10xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<10xf32>
  %slice = tensor.extract_slice %full[3] [4] [1] : tensor<10xf32> to tensor<4xf32>
  return %slice : tensor<4xf32>
}
