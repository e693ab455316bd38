// REQUIRES: pyopt
// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @making_tensors
func @making_tensors(%n: index, %x: f32, %m: memref<2x2xf32>) {
  // CHECK-NEXT: %0 = tensor.empty(%arg0) : tensor<?x4xf32>
  %0 = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
  // CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%0 : tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = linalg.fill(%x, %0) : f32, tensor<?x4xf32> -> tensor<?x4xf32>
  // CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%arg2 : memref<2x2xf32>)
  linalg.fill(%m, %x) : memref<2x2xf32>, f32
  // CHECK-NEXT: tensor.pad
  // CHECK: tensor.yield %arg1
  %2 = linalg.pad_tensor %1 low[0, 1] high[%n, 0] {
  ^bb0(%i: index, %j: index):
    linalg.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x5xf32>
  return
}

// CHECK-LABEL: func.func @copies
func @copies(%a: memref<2x2xf32>, %b: memref<2x2xf32>) {
  // CHECK-NEXT: linalg.copy ins(%arg0 : memref<2x2xf32>) outs(%arg1 : memref<2x2xf32>)
  linalg.copy(%a, %b) : memref<2x2xf32>, memref<2x2xf32>
  // CHECK-NEXT: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>]
  linalg.copy(%a, %b) {inputPermutation = affine_map<(i, j) -> (j, i)>} : memref<2x2xf32>, memref<2x2xf32>
  return
}

// CHECK-LABEL: func.func @reshapes
func @reshapes(%t: tensor<?xf32>, %m: memref<2x3xf32, offset: 1, strides: [3, 1]>) {
  // CHECK-NEXT: %c0 = arith.constant 0 : index
  // CHECK-NEXT: %dim = tensor.dim %arg0, %c0
  // CHECK-NEXT: %c4 = arith.constant 4 : index
  // CHECK-NEXT: %0 = arith.divsi %dim, %c4
  // CHECK-NEXT: tensor.expand_shape %arg0 {{.*}} output_shape [%0, 4]
  %0 = linalg.tensor_reshape %t [affine_map<(i, j) -> (i, j)>] : tensor<?xf32> into tensor<?x4xf32>
  // CHECK-NEXT: tensor.collapse_shape
  %1 = linalg.tensor_reshape %0 [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  // CHECK-NEXT: memref.collapse_shape {{.*}} into memref<6xf32, strided<[1], offset: 1>>
  // CHECK-NEXT: memref.cast {{.*}} to memref<6xf32, affine_map<(d0) -> (d0 + 1)>>
  %2 = memref.collapse_shape %m [[0, 1]]
      : memref<2x3xf32, offset: 1, strides: [3, 1]> into memref<6xf32, affine_map<(i) -> (i + 1)>>
  return
}

// CHECK-LABEL: func.func @bodies
func @bodies(%t: tensor<2x2xindex>) {
  // CHECK: ^bb0(%out: index):
  // CHECK-NEXT: %[[I:.*]] = linalg.index 0
  // CHECK-NEXT: %[[J:.*]] = linalg.index 1
  // CHECK-NEXT: arith.subi %[[J]], %[[I]]
  %0 = linalg.indexed_generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<2x2xindex>) {
  ^bb0(%i: index, %j: index, %out: index):
    %d = subi %j, %i : index
    linalg.yield %d : index
  } -> tensor<2x2xindex>
  // CHECK: linalg.map
  // CHECK-NEXT: (%in: index, %init: index)
  %1 = linalg.map ins(%0 : tensor<2x2xindex>) outs(%t : tensor<2x2xindex>) (%x: index) {
    linalg.yield %x : index
  }
  return
}

!f = tensor<2x2xf32>
!i = tensor<2x2xi8>

// CHECK-LABEL: func.func @named
func @named(%f: !f, %i: !i, %x: f32, %batch: tensor<1x2x2xf32>) {
  // CHECK-NEXT: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>,
  %0 = linalg.matmul_transpose_a ins(%f, %f : !f, !f) outs(%f : !f) -> !f
  // CHECK-NEXT: linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>,
  %1 = linalg.batch_matmul_transpose_b ins(%batch, %batch : tensor<1x2x2xf32>, tensor<1x2x2xf32>)
      outs(%batch : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  // CHECK-NEXT: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
  %2 = linalg.matmul_unsigned ins(%i, %i : !i, !i) outs(%f : !f) -> !f
  // CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins
  %3 = linalg.elemwise_unary ins(%f : !f) outs(%f : !f) -> !f
  // CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<mul> indexing_maps = {{.*}} -> ()>
  %4 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%f, %x : !f, f32) outs(%f : !f) -> !f
  // An input of another type needs a body that converts it.
  // CHECK-NEXT: linalg.generic
  // CHECK: arith.sitofp
  // CHECK-NEXT: arith.addf
  %5 = linalg.elemwise_binary ins(%i, %f : !i, !f) outs(%f : !f) -> !f
  return
}

!image = tensor<1x1x1x1xf32>

// CHECK-LABEL: func.func @convolutions
func @convolutions(%x: !image) {
  // CHECK-NEXT: linalg.conv_2d_nhwc_hwcf
  %0 = linalg.conv_2d_input_nhwc_filter_hwcf ins(%x, %x : !image, !image) outs(%x : !image) -> !image
  // CHECK-NEXT: linalg.generic {{.*}} (d0, d4, d2 * 2 + d5, d3 * 2 + d6)>
  %1 = linalg.conv_2d_input_nchw_filter_hwcf {strides = dense<2> : vector<2xi64>}
      ins(%x, %x : !image, !image) outs(%x : !image) -> !image
  return
}
