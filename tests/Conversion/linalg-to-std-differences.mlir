// REQUIRES: pyopt
// RUN: not pyopt %s --convert-linalg-to-std --split-input-file 2>&1 | FileCheck %s

// CHECK: @linalg_elementwise_view4xf32_view4xf32 already stands for an op that computes something else
func.func @one_name_for_two_ops(%a: memref<4xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<log> ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

// CHECK: it has no `library_call`
func.func @no_name(%a: memref<4xf32>) {
  linalg.map {math.exp} ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

// CHECK: @linalg_exp_viewf32_viewf32 has another type
func.func @linalg_exp_viewf32_viewf32(%a: memref<f32>) {
  linalg.exp ins(%a : memref<f32>) outs(%a : memref<f32>)
  return
}

// -----

// CHECK: the layout of a memref is not strided
func.func @tiled(%x: f32, %a: memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>) {
  linalg.fill ins(%x : f32) outs(%a : memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>)
  return
}
