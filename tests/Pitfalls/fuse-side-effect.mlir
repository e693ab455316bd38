// REQUIRES: pyopt
// RUN: pyopt --linalg-fuse-elementwise-ops %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: the producer body is copied into the consumer and also kept, so %total is updated twice per element
// Right: add each element of %x to %total exactly once

func.func @main(%x: tensor<6xf32>, %total: memref<f32>) -> (tensor<6xf32>, memref<f32>) {
  %e = tensor.empty() : tensor<6xf32>
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%e : tensor<6xf32>) {
  ^bb0(%a: f32, %o: f32):
    %old = memref.atomic_rmw addf %a, %total[] : (f32, memref<f32>) -> f32
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%p : tensor<6xf32>) outs(%e : tensor<6xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.mulf %a, %a : f32
    linalg.yield %n : f32
  } -> tensor<6xf32>
  return %r, %total : tensor<6xf32>, memref<f32>
}
