// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize | FileCheck %s

// On each of these, upstream changes the values or gives invalid IR.

// CHECK-LABEL: @converting_copy_of_fill
// CHECK: linalg.copy
func.func @converting_copy_of_fill(%v: i8, %a: tensor<4xi8>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.fill ins(%v : i8) outs(%a : tensor<4xi8>) -> tensor<4xi8>
  %1 = linalg.copy ins(%0 : tensor<4xi8>) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @unsigned_copy_over_fill
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : tensor<4xi8>) outs(%arg2 :
func.func @unsigned_copy_over_fill(%v: i32, %a: tensor<4xi8>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.fill ins(%v : i32) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<4xi8>) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @diagonal_copy
// CHECK-NEXT: linalg.generic
func.func @diagonal_copy(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3x3xf32>) outs(%b : tensor<3x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: @strided_pad_into_fill
// CHECK: tensor.insert_slice %arg1 into %{{.+}}[3] [2] [2]
func.func @strided_pad_into_fill(%v: f32, %a: tensor<2xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  %pad = tensor.pad %a low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %pad into %fill[1] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @splat_with_unknown_padding
// CHECK: linalg.pack %cst padding_value(%arg0 : i8)
func.func @splat_with_unknown_padding(%v: i8, %b: tensor<2x4xi8>) -> tensor<2x4xi8> {
  %threes = arith.constant dense<3> : tensor<7xi8>
  %0 = linalg.pack %threes padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xi8> -> tensor<2x4xi8>
  return %0 : tensor<2x4xi8>
}

// CHECK-LABEL: @contradicting_sizes
// CHECK: linalg.exp ins(%cast : memref<?xf32>)
// CHECK: linalg.transpose ins(%{{.+}} : tensor<?x?xf32>)
func.func @contradicting_sizes(%m: memref<4xf32>, %n: memref<5xf32>, %a: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %any_m = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%any_m : memref<?xf32>) outs(%n : memref<5xf32>)
  %any_a = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %0 = linalg.transpose ins(%any_a : tensor<?x?xf32>) outs(%any_a : tensor<?x?xf32>) permutation = [1, 0]
  return %0 : tensor<?x?xf32>
}
