// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: wrong values: linalg.index restarts at 0 in the sliced op, so the triangular mask is shifted
// Right: add the slice offsets (1 and 2) to the linalg.index results
// CHECK-NOT: } -> tensor<4x6xi32>

func.func @main(%x: tensor<4x6xi32>) -> tensor<2x3xi32> {
  %e = tensor.empty() : tensor<4x6xi32>
  %full = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x6xi32>) outs(%e : tensor<4x6xi32>) {
  ^bb0(%a: i32, %o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %keep = arith.cmpi ule, %j, %i : index
    %masked = arith.constant -100 : i32
    %v = arith.select %keep, %a, %masked : i32
    linalg.yield %v : i32
  } -> tensor<4x6xi32>
  %slice = tensor.extract_slice %full[1, 2] [2, 3] [1, 1] : tensor<4x6xi32> to tensor<2x3xi32>
  return %slice : tensor<2x3xi32>
}
