// REQUIRES: pyopt
// RUN: pyopt --canonicalize %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: the pad is folded into the insert at offset 1; the low padding is not multiplied by the stride
// Right: place %x at positions 2 and 4 (offset + low * stride)

func.func @main(%x: tensor<2xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<8xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %padded into %filled[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
