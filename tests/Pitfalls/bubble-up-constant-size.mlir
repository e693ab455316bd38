// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: invalid IR: the tensor<?xf32> slice is replaced by a tensor<3xf32> value without a cast
// Right: keep the type of the replaced value, with a tensor.cast if the sliced op is more static
// CHECK-NOT: } -> tensor<8xf32>

func.func @main(%x: tensor<8xf32>) -> tensor<?xf32> {
  %c3 = arith.constant 3 : index
  %e = tensor.empty() : tensor<8xf32>
  %full = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %slice = tensor.extract_slice %full[2] [%c3] [1] : tensor<8xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}
