// RUN: pyopt %s --test-linalg-elementwise-fusion-patterns=collapse-dimensions-control=2,3 | FileCheck %s

#all = affine_map<(a, b, c, d) -> (a, b, c, d)>
#outer = affine_map<(a, b, c, d) -> (a, b)>
#swapped = affine_map<(a, b, c, d) -> (a, b, d, c)>

// CHECK-LABEL: func @reduction
// CHECK:      tensor.collapse_shape %arg0 {{\[}}[0], [1], [2, 3]] : tensor<2x3x?x5xf32> into tensor<2x3x?xf32>
// CHECK-NEXT: iterator_types = ["parallel", "parallel", "reduction"]
func.func @reduction(%a: tensor<2x3x?x5xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {indexing_maps = [#all, #outer], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%a : tensor<2x3x?x5xf32>) outs(%c : tensor<2x3xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @copies
// CHECK: linalg.copy ins(%{{.*}} : tensor<2x3x20xf32>)
// CHECK: tensor.expand_shape
// CHECK: linalg.copy ins(%{{.*}} : memref<2x3x20xf32>)
func.func @copies(%a: tensor<2x3x4x5xf32>, %b: tensor<2x3x4x5xf32>, %m: memref<2x3x4x5xf32>, %n: memref<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %r = linalg.copy ins(%a : tensor<2x3x4x5xf32>) outs(%b : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  linalg.copy ins(%m : memref<2x3x4x5xf32>) outs(%n : memref<2x3x4x5xf32>)
  return %r : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @left_alone
// CHECK-NOT: collapse_shape
func.func @left_alone(%m: memref<2x3x4x4xf32>, %n: memref<2x3x4x4xf32>,
                      %gaps: memref<2x3x4x4xf32, strided<[96, 32, 8, 1]>>, %p: memref<2x3x4xf32>, %q: memref<2x3x4xf32>) {
  linalg.generic {indexing_maps = [#swapped, #all], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%m : memref<2x3x4x4xf32>) outs(%n : memref<2x3x4x4xf32>) {
  ^bb0(%x: f32, %s: f32):
    linalg.yield %x : f32
  }
  linalg.copy ins(%gaps : memref<2x3x4x4xf32, strided<[96, 32, 8, 1]>>) outs(%n : memref<2x3x4x4xf32>)
  linalg.copy ins(%p : memref<2x3x4xf32>) outs(%q : memref<2x3x4xf32>)
  return
}
