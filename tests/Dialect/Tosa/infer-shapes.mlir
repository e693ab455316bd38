// RUN: pyopt %s --tosa-make-broadcastable --tosa-infer-shapes | FileCheck %s

// CHECK-LABEL: func.func @images(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x9x9x2xf32>, %[[ARG1:[^:, ]+]]: tensor<4x3x3x2xf32>, %[[ARG2:[^:, ]+]]: tensor<2x2x4x2xf32>, %[[ARG3:[^:, ]+]]: tensor<3x2x2x8xf32>, %[[ARG4:[^:, ]+]]: tensor<1xf32>, %[[ARG5:[^:, ]+]]: tensor<1xf32>) -> tensor<*xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.conv2d %[[ARG0]], %[[ARG1]], %[[ARG4]], %[[ARG5]], %[[ARG5]] {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x9x9x2xf32>, tensor<4x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x4x4xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.depthwise_conv2d %[[V2]], %[[ARG2]], %[[ARG4]], %[[ARG5]], %[[ARG5]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x7x4x4xf32>, tensor<2x2x4x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x3x8xf32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.max_pool2d %[[V3]] {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x3x8xf32>) -> tensor<1x5x2x8xf32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.transpose_conv2d %[[V4]], %[[ARG3]], %[[ARG4]], %[[ARG5]], %[[ARG5]] {acc_type = f32, out_pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x5x2x8xf32>, tensor<3x2x2x8xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x11x4x3xf32>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = tosa.resize %[[V5]], %[[V1]], %[[V0]], %[[V0]] {mode = BILINEAR} : (tensor<1x11x4x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x21x10x3xf32>{{$}}
// CHECK-NEXT: %[[CAST0:[^:, ]+]] = tensor.cast %[[V6]] : tensor<1x21x10x3xf32> to tensor<*xf32>{{$}}
// CHECK-NEXT: return %[[CAST0]] : tensor<*xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @images(%x: tensor<1x9x9x2xf32>, %w: tensor<4x3x3x2xf32>, %d: tensor<2x2x4x2xf32>, %t: tensor<3x2x2x8xf32>, %b: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x9x9x2xf32>, tensor<4x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.depthwise_conv2d %0, %d, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>, tensor<2x2x4x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>) -> tensor<*xf32>
  %3 = tosa.transpose_conv2d %2, %t, %b, %z, %z {acc_type = f32, out_pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 2, 2>} : (tensor<*xf32>, tensor<3x2x2x8xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.resize %3, %scale, %none, %none {mode = BILINEAR} : (tensor<*xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %4 : tensor<*xf32>
}

// CHECK-LABEL: func.func @layout(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2x6xf32>, %[[ARG1:[^:, ]+]]: tensor<1xf32>, %[[ARG2:[^:, ]+]]: tensor<1x5xi32>) -> tensor<?x?x?xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<[1, -1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.const_shape  {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 0, 0, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.pad %[[ARG0]], %[[V4]], %[[ARG1]] : (tensor<2x6xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x8xf32>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = tosa.tile %[[V5]], %[[V3]] : (tensor<3x8xf32>, !tosa.shape<2>) -> tensor<6x8xf32>{{$}}
// CHECK-NEXT: %[[V7:[^:, ]+]] = tosa.concat %[[V5]], %[[V6]] {axis = 0 : i32} : (tensor<3x8xf32>, tensor<6x8xf32>) -> tensor<9x8xf32>{{$}}
// CHECK-NEXT: %[[V8:[^:, ]+]] = tosa.slice %[[V7]], %[[V2]], %[[V1]] : (tensor<9x8xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<8x3xf32>{{$}}
// CHECK-NEXT: %[[V9:[^:, ]+]] = tosa.reshape %[[V8]], %[[V0]] : (tensor<8x3xf32>, !tosa.shape<3>) -> tensor<1x6x4xf32>{{$}}
// CHECK-NEXT: %[[V10:[^:, ]+]] = tosa.gather %[[V9]], %[[ARG2]] : (tensor<1x6x4xf32>, tensor<1x5xi32>) -> tensor<1x5x4xf32>{{$}}
// CHECK-NEXT: %[[V11:[^:, ]+]] = tosa.transpose %[[V9]] {perms = array<i32: 0, 2, 1>} : (tensor<1x6x4xf32>) -> tensor<1x4x6xf32>{{$}}
// CHECK-NEXT: %[[V12:[^:, ]+]] = tosa.matmul %[[V10]], %[[V11]], %[[ARG1]], %[[ARG1]] : (tensor<1x5x4xf32>, tensor<1x4x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x6xf32>{{$}}
// CHECK-NEXT: %[[V13:[^:, ]+]] = tosa.reduce_sum %[[V12]] {axis = 1 : i32} : (tensor<1x5x6xf32>) -> tensor<1x1x6xf32>{{$}}
// CHECK-NEXT: %[[CAST0:[^:, ]+]] = tensor.cast %[[V13]] : tensor<1x1x6xf32> to tensor<?x?x?xf32>{{$}}
// CHECK-NEXT: return %[[CAST0]] : tensor<?x?x?xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @layout(%x: tensor<2x6xf32>, %z: tensor<1xf32>, %i: tensor<1x5xi32>) -> tensor<?x?x?xf32> {
  %widths = tosa.const_shape {values = dense<[1, 0, 0, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.pad %x, %widths, %z : (tensor<2x6xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x?xf32>
  %counts = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %0, %counts : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %2 = tosa.concat %0, %1 {axis = 0 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %start = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.slice %2, %start, %size : (tensor<?x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xf32>
  %sizes = tosa.const_shape {values = dense<[1, -1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %4 = tosa.reshape %3, %sizes : (tensor<?x?xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  %5 = tosa.gather %4, %i : (tensor<?x?x?xf32>, tensor<1x5xi32>) -> tensor<?x?x?xf32>
  %6 = tosa.transpose %4 {perms = array<i32: 0, 2, 1>} : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %7 = tosa.matmul %5, %6, %z, %z : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  %8 = tosa.reduce_sum %7 {axis = 1 : i32} : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %8 : tensor<?x?x?xf32>
}

// CHECK-LABEL: func.func @broadcasts(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x?xf32>, %[[ARG1:[^:, ]+]]: tensor<4x1xf32>, %[[ARG2:[^:, ]+]]: tensor<4x3xf32>) -> tensor<*xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.add %[[ARG0]], %[[ARG1]] : (tensor<1x?xf32>, tensor<4x1xf32>) -> tensor<4x?xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.sub %[[V0]], %[[ARG2]] : (tensor<4x?xf32>, tensor<4x3xf32>) -> tensor<*xf32>{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<*xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @broadcasts(%x: tensor<1x?xf32>, %y: tensor<4x1xf32>, %w: tensor<4x3xf32>) -> tensor<*xf32> {
  %0 = tosa.add %x, %y : (tensor<1x?xf32>, tensor<4x1xf32>) -> tensor<*xf32>
  %1 = tosa.sub %0, %w : (tensor<*xf32>, tensor<4x3xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @branches(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<i1>, %[[ARG1:[^:, ]+]]: tensor<2x3xf32>) -> tensor<?x?xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.cond_if %[[ARG0]] (%[[ARG2:[^:, ]+]] = %[[ARG1]]) : tensor<i1> (tensor<2x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT: ^bb0(%[[ARG3:[^:, ]+]]: tensor<2x3xf32>):
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.abs %[[ARG3]] : (tensor<2x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: tosa.yield %[[V1]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT: } else {
// CHECK-NEXT: ^bb0(%[[ARG4:[^:, ]+]]: tensor<2x3xf32>):
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.reduce_sum %[[ARG4]] {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>{{$}}
// CHECK-NEXT: tosa.yield %[[V2]] : tensor<1x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: %[[CAST0:[^:, ]+]] = tensor.cast %[[V0]] : tensor<?x3xf32> to tensor<?x?xf32>{{$}}
// CHECK-NEXT: return %[[CAST0]] : tensor<?x?xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @branches(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2x3xf32>) -> tensor<?x?xf32> {
  ^bb0(%a: tensor<?x?xf32>):
    %1 = tosa.abs %a : (tensor<?x?xf32>) -> tensor<?x?xf32>
    tosa.yield %1 : tensor<?x?xf32>
  } else {
  ^bb0(%a: tensor<?x?xf32>):
    %1 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<?x?xf32>) -> tensor<?x?xf32>
    tosa.yield %1 : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @growing_loop(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<i1>, %[[ARG1:[^:, ]+]]: tensor<2x3xf32>) -> tensor<?x?xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.identity %[[ARG1]] : (tensor<2x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.while_loop (%[[ARG2:[^:, ]+]] = %[[V0]]) : (tensor<2x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT: tosa.yield %[[ARG0]] : tensor<i1>{{$}}
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[ARG3:[^:, ]+]]: tensor<?x3xf32>):
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.concat %[[ARG3]], %[[ARG3]] {axis = 0 : i32} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>{{$}}
// CHECK-NEXT: tosa.yield %[[V2]] : tensor<?x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: %[[CAST0:[^:, ]+]] = tensor.cast %[[V1]] : tensor<?x3xf32> to tensor<?x?xf32>{{$}}
// CHECK-NEXT: return %[[CAST0]] : tensor<?x?xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @growing_loop(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %start = tosa.identity %x : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %0 = tosa.while_loop (%a = %start) : (tensor<?x?xf32>) -> tensor<?x?xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<?x?xf32>):
    %1 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
    tosa.yield %1 : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}
