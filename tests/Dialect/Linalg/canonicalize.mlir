// RUN: pyopt %s --canonicalize | FileCheck %s

#each = affine_map<(i) -> (i)>
#pointwise = {indexing_maps = [#each, #each], iterator_types = ["parallel"]}

// CHECK-LABEL: @single_iteration
// CHECK: linalg.yield %c0
func.func @single_iteration(%a: tensor<1xindex>) -> tensor<1xindex> {
  %r = linalg.generic #pointwise ins(%a : tensor<1xindex>) outs(%a : tensor<1xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<1xindex>
  return %r : tensor<1xindex>
}

// CHECK-LABEL: @buffers
// CHECK-NEXT: linalg.exp ins(%arg0 : memref<4xf32>) outs(%arg0 : memref<4xf32>)
// CHECK-NEXT: return
func.func @buffers(%a: memref<4xf32>, %none: memref<0xf32>) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%any : memref<?xf32>) outs(%any : memref<?xf32>)
  linalg.exp ins(%none : memref<0xf32>) outs(%none : memref<0xf32>)
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.generic #pointwise ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// CHECK-LABEL: @unused_with_effects
// CHECK-NOT: linalg.exp
// CHECK: cf.assert
func.func @unused_with_effects(%a: tensor<4xi1>, %b: tensor<4xf32>) {
  %0 = linalg.exp ins(%b : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.generic #pointwise ins(%a : tensor<4xi1>) outs(%a : tensor<4xi1>) {
  ^bb0(%x: i1, %y: i1):
    cf.assert %x, "all true"
    linalg.yield %x : i1
  } -> tensor<4xi1>
  return
}

// CHECK-LABEL: @identity
// CHECK-NEXT: return %arg0, %arg0, %arg0
func.func @identity(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %0 = linalg.generic #pointwise ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  %1 = linalg.transpose ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) permutation = [0]
  %2 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) dimensions = []
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @sizes_spread
// CHECK-NEXT: %[[B:.+]] = tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x5xf32>
// CHECK:      linalg.matmul ins(%arg0, %[[B]] : {{.*}} -> tensor<2x5xf32>
func.func @sizes_spread(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: tensor<2x5xf32>) -> tensor<?x?xf32> {
  %any = tensor.cast %c : tensor<2x5xf32> to tensor<?x?xf32>
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<?x?xf32>) outs(%any : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @transpose_between_casts
// CHECK: linalg.transpose ins(%{{.+}} : tensor<2x3xf32>) outs(%{{.+}} : tensor<3x2xf32>)
func.func @transpose_between_casts(%a: tensor<2x?xf32>, %b: tensor<?x?xf32>) -> tensor<3x2xf32> {
  %any = tensor.cast %a : tensor<2x?xf32> to tensor<?x?xf32>
  %t = linalg.transpose ins(%any : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
  %r = tensor.cast %t : tensor<?x?xf32> to tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @transposes_compose
// CHECK-NEXT: linalg.transpose ins(%arg0 : {{.*}} permutation = [1, 2, 0]
// CHECK-NEXT: return
func.func @transposes_compose(%a: tensor<2x3x4xf32>, %b: tensor<3x2x4xf32>, %c: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x2x4xf32>) permutation = [1, 0, 2]
  %1 = linalg.transpose ins(%0 : tensor<3x2x4xf32>) outs(%c : tensor<3x4x2xf32>) permutation = [0, 2, 1]
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: @broadcasts_merge_and_go_last
// CHECK-NOT: linalg.transpose
// CHECK: linalg.broadcast ins(%arg0 : tensor<3xf32>) outs(%arg3 : tensor<3x4x2xf32>) dimensions = [2, 1]
// CHECK-NEXT: return
func.func @broadcasts_merge_and_go_last(%a: tensor<3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x3x4xf32>, %d: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %0 = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<3x4xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xf32>) outs(%c : tensor<2x3x4xf32>) dimensions = [0]
  %2 = linalg.transpose ins(%1 : tensor<2x3x4xf32>) outs(%d : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  return %2 : tensor<3x4x2xf32>
}

// CHECK-LABEL: @fill_moves_down
// CHECK-NEXT: %[[EMPTY:.+]] = tensor.empty() : tensor<16xf32>
// CHECK-NEXT: %[[FILL:.+]] = linalg.fill ins(%arg0 : f32) outs(%[[EMPTY]] :
// CHECK-NEXT: return %[[FILL]], %arg0
func.func @fill_moves_down(%v: f32, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: index) -> (tensor<16xf32>, f32) {
  %0 = linalg.fill ins(%v : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.transpose ins(%0 : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %2 = linalg.copy ins(%1 : tensor<3x2xf32>) outs(%b : tensor<3x2xf32>) -> tensor<3x2xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  %4 = tensor.concat dim(0) %3, %3 : (tensor<6xf32>, tensor<6xf32>) -> tensor<12xf32>
  %5 = tensor.pad %4 low[1] high[3] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<12xf32> to tensor<16xf32>
  %6 = tensor.extract %5[%i] : tensor<16xf32>
  return %5, %6 : tensor<16xf32>, f32
}

// The second insertion overlaps the first, so its padding overwrites something.
// CHECK-LABEL: @pad_into_fill
// CHECK: %[[PADDED:.+]] = tensor.pad
// CHECK: tensor.insert_slice %arg1 into %{{.+}}[1] [2] [1]
// CHECK: tensor.insert_slice %[[PADDED]] into %{{.+}}[2] [4] [1]
// CHECK: tensor.insert_slice %arg1 into %{{.+}}[9] [2] [1]
func.func @pad_into_fill(%v: f32, %a: tensor<2xf32>, %b: tensor<12xf32>) -> tensor<12xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%b : tensor<12xf32>) -> tensor<12xf32>
  %pad = tensor.pad %a low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %pad into %fill[0] [4] [1] : tensor<4xf32> into tensor<12xf32>
  %1 = tensor.insert_slice %pad into %0[2] [4] [1] : tensor<4xf32> into tensor<12xf32>
  %2 = tensor.insert_slice %pad into %1[8] [4] [1] : tensor<4xf32> into tensor<12xf32>
  return %2 : tensor<12xf32>
}

// CHECK-LABEL: @pack_uniform
// CHECK-NEXT: %cst = arith.constant dense<3> : tensor<2x4xi8>
// CHECK-NEXT: %[[FILL:.+]] = linalg.fill ins(%arg0 : i8) outs(%arg2 : tensor<2x4xi8>)
// CHECK-NEXT: return %cst, %[[FILL]]
func.func @pack_uniform(%v: i8, %a: tensor<7xi8>, %b: tensor<2x4xi8>) -> (tensor<2x4xi8>, tensor<2x4xi8>) {
  %threes = arith.constant dense<3> : tensor<8xi8>
  %0 = linalg.pack %threes inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xi8> -> tensor<2x4xi8>
  %fill = linalg.fill ins(%v : i8) outs(%a : tensor<7xi8>) -> tensor<7xi8>
  %1 = linalg.pack %fill padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xi8> -> tensor<2x4xi8>
  return %0, %1 : tensor<2x4xi8>, tensor<2x4xi8>
}

// CHECK-LABEL: @pack_cancels
// CHECK-NEXT: return %arg1
func.func @pack_cancels(%v: i8, %a: tensor<8xi8>, %b: tensor<2x4xi8>) -> tensor<8xi8> {
  %0 = linalg.pack %a padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xi8> -> tensor<2x4xi8>
  %1 = linalg.unpack %0 outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xi8> -> tensor<8xi8>
  return %1 : tensor<8xi8>
}

// CHECK-LABEL: @pack_learns_sizes
// CHECK: linalg.pack %arg0 {{.*}} inner_tiles = [4] {{.*}} tensor<5x8xi8> -> tensor<2x5x4xi8>
func.func @pack_learns_sizes(%a: tensor<5x8xi8>, %b: tensor<2x?x4xi8>, %n: index) -> tensor<?x?x?xi8> {
  %any = tensor.cast %b : tensor<2x?x4xi8> to tensor<?x?x?xi8>
  %0 = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%n] into %any : tensor<5x8xi8> -> tensor<?x?x?xi8>
  return %0 : tensor<?x?x?xi8>
}

// CHECK-LABEL: @unpack_into_slice
// CHECK-NEXT: %[[DEST:.+]] = tensor.extract_slice %arg2[0] [5] [1]
// CHECK-NEXT: linalg.unpack %arg1 {{.*}} into %[[DEST]] :
// CHECK-NEXT: linalg.unpack %arg1 {{.*}} into %arg2 :
// CHECK-NEXT: tensor.extract_slice %{{.+}}[0] [4] [1]
func.func @unpack_into_slice(%v: i8, %a: tensor<2x4xi8>, %b: tensor<8xi8>) -> (tensor<5xi8>, tensor<4xi8>) {
  %fill = linalg.fill ins(%v : i8) outs(%b : tensor<8xi8>) -> tensor<8xi8>
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %fill : tensor<2x4xi8> -> tensor<8xi8>
  %1 = tensor.extract_slice %0[0] [5] [1] : tensor<8xi8> to tensor<5xi8>
  %2 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xi8> -> tensor<8xi8>
  %3 = tensor.extract_slice %2[0] [4] [1] : tensor<8xi8> to tensor<4xi8>
  return %1, %3 : tensor<5xi8>, tensor<4xi8>
}
