// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: refuses: the IR is unchanged because the slice has a stride other than 1
// Right: apply the same strided slice to the input and compute only the 4x3 part
// CHECK-NOT: } -> tensor<4x6xf32>

func.func @main(%x: tensor<4x6xf32>) -> tensor<4x3xf32> {
  %e = tensor.empty() : tensor<4x6xf32>
  %full = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x6xf32>) outs(%e : tensor<4x6xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<4x6xf32>
  %slice = tensor.extract_slice %full[0, 1] [4, 3] [1, 2] : tensor<4x6xf32> to tensor<4x3xf32>
  return %slice : tensor<4x3xf32>
}
