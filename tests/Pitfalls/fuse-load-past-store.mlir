// REQUIRES: pyopt
// RUN: pyopt --linalg-fuse-elementwise-ops %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: the memref.load moves below the memref.store and reads 100.0
// Right: multiply by the value %scale held before the store; do not fuse across the write

func.func @main(%x: tensor<6xf32>, %scale: memref<f32>) -> tensor<6xf32> {
  %e = tensor.empty() : tensor<6xf32>
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%e : tensor<6xf32>) {
  ^bb0(%a: f32, %o: f32):
    %s = memref.load %scale[] : memref<f32>
    %v = arith.mulf %a, %s : f32
    linalg.yield %v : f32
  } -> tensor<6xf32>
  %next = arith.constant 100.0 : f32
  memref.store %next, %scale[] : memref<f32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%p : tensor<6xf32>) outs(%e : tensor<6xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}
