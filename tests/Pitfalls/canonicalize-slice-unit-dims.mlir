// REQUIRES: pyopt
// RUN: pyopt --canonicalize %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: invalid IR: the wrong unit dimension is dropped, giving a tensor.cast from 4x1 to 1x?
// Right: drop the same (last) dimension as the original slice, giving tensor<1x4xf32>

func.func @main(%x: tensor<4x6x3xf32>) -> tensor<1x?xf32> {
  %c4 = arith.constant 4 : index
  %slice = tensor.extract_slice %x[1, 1, 1] [1, %c4, 1] [1, 1, 1] : tensor<4x6x3xf32> to tensor<1x?xf32>
  return %slice : tensor<1x?xf32>
}
