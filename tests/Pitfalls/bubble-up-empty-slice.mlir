// REQUIRES: pyopt
// RUN: pyopt --linalg-bubble-up-extract-slice %s -o %t
// RUN: pyopt-run %t | FileCheck %s
// CHECK: result 0: tensor<0xf32>

// mlir-opt 22: invalid IR: size 0 is taken to mean "not sliced", so a tensor<8xf32> replaces the tensor<0xf32>
// Right: yield a tensor<0xf32>, or leave the IR unchanged

func.func @main(%x: tensor<16xf32>) -> tensor<0xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %full = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<16xf32>) outs(%e : tensor<8xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %slice = tensor.extract_slice %full[2] [0] [1] : tensor<8xf32> to tensor<0xf32>
  return %slice : tensor<0xf32>
}
