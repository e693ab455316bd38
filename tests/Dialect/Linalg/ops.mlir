// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

#rows = affine_map<(i, j) -> (i, j)>
#sums = affine_map<(i, j) -> (i)>
#summing = {indexing_maps = [#rows, #sums], iterator_types = ["parallel", "reduction"], doc = "sum"}

// CHECK-DAG: #[[$ROWS:.+]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-DAG: #[[$SUMS:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-LABEL: @generic
// CHECK-NEXT: linalg.generic {doc = "sum", indexing_maps = [#[[$ROWS]], #[[$SUMS]]], iterator_types = ["parallel", "reduction"]}
// CHECK-SAME:   ins(%arg0 : tensor<2x3xindex>) outs(%arg1 : tensor<2xindex>) attrs = {mark} {
// CHECK-NEXT: ^bb0(%in: index, %out: index):
// CHECK-NEXT:   %1 = linalg.index 1 : index
// CHECK-NEXT:   linalg.yield %1 : index
// CHECK-NEXT: } -> tensor<2xindex>
func.func @generic(%a: tensor<2x3xindex>, %b: tensor<2xindex>) {
  %r = linalg.generic #summing ins(%a : tensor<2x3xindex>) outs(%b : tensor<2xindex>) attrs = {mark} {
  ^bb0(%x: index, %y: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  } -> tensor<2xindex>
  return
}

// CHECK-LABEL: @named
// CHECK-NEXT: linalg.fill {mark} ins(%arg0 : f32) outs(%arg1 : memref<4x4xf32>)
// CHECK-NEXT: linalg.matmul ins(
// CHECK-NEXT: linalg.matmul indexing_maps = [#{{.+}}, #{{.+}}, #{{.+}}] {cast = #linalg.type_fn<cast_unsigned>} ins(
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(
// CHECK-NEXT: linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(
func.func @named(%s: f32, %m: memref<4x4xf32>, %image: memref<?x?x?xf32>, %window: memref<3xf32>) {
  linalg.fill ins(%s : f32) outs(%m : memref<4x4xf32>) {mark}
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
      ins(%image, %window : memref<?x?x?xf32>, memref<3xf32>) outs(%image : memref<?x?x?xf32>)
  return
}

// A body of one op takes the short form, provided that its operands are in the usual order.
// CHECK-LABEL: @primitives
// CHECK-NEXT: %mapped = linalg.map { math.exp } ins(%arg0 : tensor<2x3xf32>) outs(%arg0 : tensor<2x3xf32>)
// CHECK-NEXT: %reduced = linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins({{.*}}) dimensions = [1]
// CHECK-NEXT: %reduced_0 = linalg.reduce ins({{.*}}) dimensions = [1]
// CHECK-NEXT:   (%in: f32, %init: f32) {
// CHECK-NEXT:     arith.subf %in, %init
// CHECK:      %broadcasted = linalg.broadcast ins(%arg1 : tensor<2xf32>) outs({{.*}}) dimensions = [1]
// CHECK-NEXT: %transposed = linalg.transpose ins({{.*}}) permutation = [1, 0]
// CHECK-NEXT: linalg.softmax dimension(1) ins({{.*}}) -> tensor<2x3xf32>
func.func @primitives(%a: tensor<2x3xf32>, %v: tensor<2xf32>, %t: tensor<3x2xf32>) {
  %0 = linalg.map ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) (%x: f32, %unused: f32) {
    %e = math.exp %x : f32
    linalg.yield %e : f32
  }
  %1 = linalg.reduce {arith.addf {fastmath = #arith.fastmath<fast>}}
      ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1]
  %2 = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] (%x: f32, %sum: f32) {
    %d = arith.subf %x, %sum : f32
    linalg.yield %d : f32
  }
  %3 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [1]
  %4 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  %5 = linalg.softmax dimension(1) ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// CHECK-LABEL: @relayout
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg3] into %arg1 : tensor<7x9xf32> -> tensor<?x2x4x?xf32>
// CHECK-NEXT: %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg3] into %arg0 {mark} : tensor<?x2x4x?xf32> -> tensor<7x9xf32>
func.func @relayout(%a: tensor<7x9xf32>, %b: tensor<?x2x4x?xf32>, %pad: f32, %n: index) {
  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [4, %n] into %b : tensor<7x9xf32> -> tensor<?x2x4x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [4, %n] into %a {mark} : tensor<?x2x4x?xf32> -> tensor<7x9xf32>
  return
}

// CHECK-LABEL: func.func @winograd(
func.func @winograd(%w: tensor<8x3x3x2xf32>, %v: tensor<4x4x2x8xf32>, %x: tensor<1x6x8x2xf32>, %t: tensor<4x4x2x3x1x2xf32>, %y: tensor<1x4x6x2xf32>) {
  // CHECK-NEXT: %{{.*}} = linalg.winograd_filter_transform fmr(F_2_3) ins(%{{.*}} : tensor<8x3x3x2xf32>) outs(%{{.*}} : tensor<4x4x2x8xf32>) -> tensor<4x4x2x8xf32>
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%w : tensor<8x3x3x2xf32>) outs(%v : tensor<4x4x2x8xf32>) -> tensor<4x4x2x8xf32>
  // CHECK-NEXT: %{{.*}} = linalg.winograd_input_transform fmr(F_2_3) ins(%{{.*}} : tensor<1x6x8x2xf32>) outs(%{{.*}} : tensor<4x4x2x3x1x2xf32>) -> tensor<4x4x2x3x1x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<1x6x8x2xf32>) outs(%t : tensor<4x4x2x3x1x2xf32>) -> tensor<4x4x2x3x1x2xf32>
  // CHECK-NEXT: %{{.*}} = linalg.winograd_output_transform fmr(F_2_3) ins(%{{.*}} : tensor<4x4x2x3x1x2xf32>) outs(%{{.*}} : tensor<1x4x6x2xf32>) -> tensor<1x4x6x2xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%t : tensor<4x4x2x3x1x2xf32>) outs(%y : tensor<1x4x6x2xf32>) -> tensor<1x4x6x2xf32>
  return
}
