// REQUIRES: pyopt
// RUN: pyopt --canonicalize %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: invalid IR: the widening copy is folded into a linalg.fill of an i8 value into an i32 tensor
// Right: zero-extend %s before filling, or keep the copy

func.func @main(%s: i8) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi8>
  %w = tensor.empty() : tensor<4xi32>
  %f = linalg.fill ins(%s : i8) outs(%e : tensor<4xi8>) -> tensor<4xi8>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%f : tensor<4xi8>) outs(%w : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
