// REQUIRES: pyopt
// RUN: pyopt --linalg-fuse-elementwise-ops %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t
// RUN: FileCheck %s --input-file %t --check-prefix=ALSO

// mlir-opt 22: correct values, but the fused producers stay behind as result-less generics that only repeat the cf.assert
// Right: leave no duplicate: the check runs in one op only, the single fused one
// CHECK: linalg.generic
// CHECK-NOT: linalg.generic
// ALSO: cf.assert
// ALSO-NOT: cf.assert

func.func @main(%x: tensor<3x4xf32>, %var: tensor<3xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %e = tensor.empty() : tensor<3xf32>
  %out = tensor.empty() : tensor<3x4xf32>
  %inv = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%var : tensor<3xf32>) outs(%e : tensor<3xf32>) {
  ^bb0(%a: f32, %o: f32):
    %sq = arith.mulf %a, %a : f32
    %d = arith.addf %sq, %one : f32
    %ok = arith.cmpf one, %d, %zero : f32
    cf.assert %ok, "division by zero"
    %n = arith.divf %one, %d : f32
    linalg.yield %n : f32
  } -> tensor<3xf32>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %inv : tensor<3x4xf32>, tensor<3xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %n = arith.mulf %a, %b : f32
    linalg.yield %n : f32
  } -> tensor<3x4xf32>
  %relu = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%scaled : tensor<3x4xf32>) outs(%out : tensor<3x4xf32>) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.maximumf %a, %zero : f32
    linalg.yield %n : f32
  } -> tensor<3x4xf32>
  return %relu : tensor<3x4xf32>
}
