// RUN: pyopt %s --split-input-file --mlir-print-local-scope --test-linalg-elementwise-fusion-patterns=fuse-multiuse-producer | FileCheck %s

// CHECK-LABEL: @both_results
// CHECK: %[[R:.*]]:2 = linalg.generic
// CHECK: arith.addf %[[R]]#0, %[[R]]#1
func.func @both_results(%a: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  %2 = arith.addf %0, %1 : tensor<6xf32>
  return %2 : tensor<6xf32>
}
