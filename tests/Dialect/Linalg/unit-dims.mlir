// RUN: pyopt %s --linalg-fold-unit-extent-dims --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices | FileCheck %s --check-prefix=SLICES

#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// CHECK-LABEL: func @unit_loop
// CHECK: tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<1x?xindex> into tensor<?xindex>
// CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]
// CHECK: %[[J:.*]] = linalg.index 0
// CHECK-NEXT: arith.muli %in, %[[J]]
// CHECK: %[[SIZE:.*]] = tensor.dim %arg0, %c1
// CHECK-NEXT: tensor.expand_shape {{.*}} output_shape [1, %[[SIZE]]]
// SLICES-LABEL: func @unit_loop
// SLICES: tensor.extract_slice %arg0{{.*}} : tensor<1x?xindex> to tensor<?xindex>
// SLICES: tensor.insert_slice {{.*}} into %arg1
func.func @unit_loop(%x: tensor<1x?xindex>, %y: tensor<1x?xindex>) -> tensor<1x?xindex> {
  %0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x?xindex>) outs(%y : tensor<1x?xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %1 = arith.addi %in, %i : index
    %2 = arith.muli %1, %j : index
    linalg.yield %2 : index
  } -> tensor<1x?xindex>
  return %0 : tensor<1x?xindex>
}

// Without its loop, a reduction is elementwise and reads its init as an input.
// CHECK-LABEL: func @unit_reduction
// CHECK: %[[EMPTY:.*]] = tensor.empty() : tensor<4xf32>
// CHECK: ins(%collapsed, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%[[EMPTY]] : tensor<4xf32>)
func.func @unit_reduction(%x: tensor<4x1xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#id, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x1xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @buffers
// CHECK-NEXT: memref.collapse_shape %arg0
// CHECK: outs(%arg2 : memref<4x1xf32, strided<[?, ?]>>)
// SLICES-LABEL: func @buffers
// SLICES-NEXT: memref.subview %arg0[0, 0] [4, 1] [1, 1]
func.func @buffers(%plain: memref<4x1xf32>, %x: f32, %strided: memref<4x1xf32, strided<[?, ?]>>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]}
      outs(%plain : memref<4x1xf32>) {
  ^bb0(%out: f32):
    linalg.yield %x : f32
  }
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]}
      outs(%strided : memref<4x1xf32, strided<[?, ?]>>) {
  ^bb0(%out: f32):
    linalg.yield %x : f32
  }
  return
}

// The last dimension is padded, so it stays.
// CHECK-LABEL: func @pad
// CHECK: tensor.pad %collapsed low[1, 0] high[1, 2]
// CHECK: tensor<4x1xf32> to tensor<6x3xf32>
// CHECK-NEXT: tensor.expand_shape
// SLICES-LABEL: func @pad
// SLICES: %[[EMPTY:.*]] = tensor.empty() : tensor<1x6x3xf32>
// SLICES-NEXT: tensor.insert_slice %padded into %[[EMPTY]]
func.func @pad(%x: tensor<1x4x1xf32>, %zero: f32) -> tensor<1x6x3xf32> {
  %0 = tensor.pad %x low[0, 1, 0] high[0, 1, 2] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : tensor<1x4x1xf32> to tensor<1x6x3xf32>
  return %0 : tensor<1x6x3xf32>
}

// The reshapes that the two slices bring cancel out.
// CHECK-LABEL: func @slices
// CHECK-NEXT: tensor.extract_slice {{.*}} to tensor<3xf32>
// CHECK-NEXT: tensor.insert_slice {{.*}} : tensor<3xf32> into
func.func @slices(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = tensor.extract_slice %x[1, 0] [1, 3] [1, 1] : tensor<4x4xf32> to tensor<1x3xf32>
  %1 = tensor.insert_slice %0 into %y[2, 1] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

// CHECK-LABEL: func @reshape_of_empty
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%arg0) : tensor<?xf32>
// CHECK-NEXT: return %[[EMPTY]]
func.func @reshape_of_empty(%n: index) -> tensor<?xf32> {
  %0 = tensor.empty(%n) : tensor<1x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}
