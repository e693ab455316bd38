// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @elementwise(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2x?xf32>, %[[ARG1:[^:, ]+]]: tensor<1x3xf32>, %[[ARG2:[^:, ]+]]: tensor<1xf32>, %[[ARG3:[^:, ]+]]: tensor<*xf32>) -> tensor<*xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.mul %[[ARG0]], %[[ARG1]], %[[V0]] : (tensor<2x?xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.negate %[[V1]], %[[ARG2]], %[[ARG2]] : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.greater %[[V2]], %[[ARG1]] : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.select %[[V3]], %[[ARG0]], %[[ARG3]] : (tensor<2x3xi1>, tensor<2x?xf32>, tensor<*xf32>) -> tensor<*xf32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.cast %[[V4]] {tag} : (tensor<*xf32>) -> tensor<*xi32>{{$}}
// CHECK-NEXT: return %[[V5]] : tensor<*xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @elementwise(%x: tensor<2x?xf32>, %y: tensor<1x3xf32>, %z: tensor<1xf32>, %u: tensor<*xf32>) -> tensor<*xi32> {
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %y, %s : (tensor<2x?xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %1 = tosa.negate %0, %z, %z : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  %2 = tosa.greater %1, %y : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %3 = tosa.select %2, %x, %u : (tensor<2x3xi1>, tensor<2x?xf32>, tensor<*xf32>) -> tensor<*xf32>
  %4 = tosa.cast %3 {tag} : (tensor<*xf32>) -> tensor<*xi32>
  return %4 : tensor<*xi32>
}

// CHECK-LABEL: func.func @floats(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1xf32>) -> tensor<1xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.ceil %[[ARG0]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.floor %[[V0]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.log %[[V1]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.rsqrt %[[V2]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.sin %[[V3]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.cos %[[V4]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = tosa.tanh %[[V5]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V7:[^:, ]+]] = tosa.sigmoid %[[V6]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V8:[^:, ]+]] = tosa.erf %[[V7]] : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V9:[^:, ]+]] = tosa.reduce_max %[[V8]] {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V10:[^:, ]+]] = tosa.reduce_min %[[V9]] {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V11:[^:, ]+]] = tosa.reduce_product %[[V10]] {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V12:[^:, ]+]] = tosa.pow %[[V11]], %[[ARG0]] : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>{{$}}
// CHECK-NEXT: return %[[V12]] : tensor<1xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @floats(%x: tensor<1xf32>) -> tensor<1xf32> {
  %0 = tosa.ceil %x : (tensor<1xf32>) -> tensor<1xf32>
  %1 = tosa.floor %0 : (tensor<1xf32>) -> tensor<1xf32>
  %2 = tosa.log %1 : (tensor<1xf32>) -> tensor<1xf32>
  %3 = tosa.rsqrt %2 : (tensor<1xf32>) -> tensor<1xf32>
  %4 = tosa.sin %3 : (tensor<1xf32>) -> tensor<1xf32>
  %5 = tosa.cos %4 : (tensor<1xf32>) -> tensor<1xf32>
  %6 = tosa.tanh %5 : (tensor<1xf32>) -> tensor<1xf32>
  %7 = tosa.sigmoid %6 : (tensor<1xf32>) -> tensor<1xf32>
  %8 = tosa.erf %7 : (tensor<1xf32>) -> tensor<1xf32>
  %9 = tosa.reduce_max %8 {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  %10 = tosa.reduce_min %9 {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  %11 = tosa.reduce_product %10 {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  %12 = tosa.pow %11, %x : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %12 : tensor<1xf32>
}

// CHECK-LABEL: func.func @bits(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xi32>) -> tensor<2xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.clz %[[ARG0]] : (tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.bitwise_not %[[V0]] : (tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.bitwise_and %[[V1]], %[[ARG0]] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.bitwise_or %[[V2]], %[[ARG0]] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.bitwise_xor %[[V3]], %[[ARG0]] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.logical_left_shift %[[V4]], %[[ARG0]] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = tosa.logical_right_shift %[[V5]], %[[ARG0]] : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V7:[^:, ]+]] = tosa.arithmetic_right_shift %[[V6]], %[[ARG0]] {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: return %[[V7]] : tensor<2xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @bits(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.clz %x : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.bitwise_not %0 : (tensor<2xi32>) -> tensor<2xi32>
  %2 = tosa.bitwise_and %1, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %3 = tosa.bitwise_or %2, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %4 = tosa.bitwise_xor %3, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %5 = tosa.logical_left_shift %4, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %6 = tosa.logical_right_shift %5, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %7 = tosa.arithmetic_right_shift %6, %x {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %7 : tensor<2xi32>
}

// CHECK-LABEL: func.func @booleans(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1xi1>) -> tensor<1xi1> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.reduce_all %[[ARG0]] {axis = 0 : i32} : (tensor<1xi1>) -> tensor<1xi1>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.reduce_any %[[V0]] {axis = 0 : i32} : (tensor<1xi1>) -> tensor<1xi1>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.logical_and %[[V1]], %[[ARG0]] : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.logical_or %[[V2]], %[[ARG0]] : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.logical_xor %[[V3]], %[[ARG0]] : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>{{$}}
// CHECK-NEXT: return %[[V4]] : tensor<1xi1>{{$}}
// CHECK-NEXT: }{{$}}
func.func @booleans(%x: tensor<1xi1>) -> tensor<1xi1> {
  %0 = tosa.reduce_all %x {axis = 0 : i32} : (tensor<1xi1>) -> tensor<1xi1>
  %1 = tosa.reduce_any %0 {axis = 0 : i32} : (tensor<1xi1>) -> tensor<1xi1>
  %2 = tosa.logical_and %1, %x : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
  %3 = tosa.logical_or %2, %x : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
  %4 = tosa.logical_xor %3, %x : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
  return %4 : tensor<1xi1>
}

// CHECK-LABEL: func.func @volumes(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x2x2x2x1xf32>, %[[ARG1:[^:, ]+]]: tensor<1xf32>) -> tensor<1x1x1x1x1xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.conv3d %[[ARG0]], %[[ARG0]], %[[ARG1]], %[[ARG1]], %[[ARG1]] {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x1xf32>, tensor<1x2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>{{$}}
// CHECK-NEXT: return %[[V0]] : tensor<1x1x1x1x1xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @volumes(%x: tensor<1x2x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x1x1x1x1xf32> {
  %0 = tosa.conv3d %x, %x, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x1xf32>, tensor<1x2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  return %0 : tensor<1x1x1x1x1xf32>
}

// CHECK-LABEL: func.func @rows(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x4x2xf32>, %[[ARG1:[^:, ]+]]: tensor<1x3xi32>, %[[ARG2:[^:, ]+]]: tensor<1x3x2xf32>) -> tensor<1x4x2xi1> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.scatter %[[ARG0]], %[[ARG1]], %[[ARG2]] : (tensor<1x4x2xf32>, tensor<1x3xi32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.greater_equal %[[V0]], %[[ARG0]] : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x4x2xi1>{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<1x4x2xi1>{{$}}
// CHECK-NEXT: }{{$}}
func.func @rows(%x: tensor<1x4x2xf32>, %i: tensor<1x3xi32>, %y: tensor<1x3x2xf32>) -> tensor<1x4x2xi1> {
  %0 = tosa.scatter %x, %i, %y : (tensor<1x4x2xf32>, tensor<1x3xi32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>
  %1 = tosa.greater_equal %0, %x : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x4x2xi1>
  return %1 : tensor<1x4x2xi1>
}

// CHECK-LABEL: func.func @modes(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<4xf32>) -> tensor<i32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.maximum %[[ARG0]], %[[ARG0]] : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.minimum %[[V0]], %[[ARG0]] {nan_mode = IGNORE, note = "nan_mode = #tosa.nan_mode<IGNORE>"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.clamp %[[V1]] {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.argmax %[[V2]] {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>{{$}}
// CHECK-NEXT: return %[[V3]] : tensor<i32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @modes(%x: tensor<4xf32>) -> tensor<i32> {
  %0 = tosa.maximum %x, %x {nan_mode = PROPAGATE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.minimum %0, %x {nan_mode = #tosa.nan_mode<IGNORE>, note = "nan_mode = #tosa.nan_mode<IGNORE>"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.clamp %1 {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  %3 = tosa.argmax %2 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
  return %3 : tensor<i32>
}

// CHECK-LABEL: func.func @images(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x4x4x2xf32>, %[[ARG1:[^:, ]+]]: tensor<3x2x2x2xf32>, %[[ARG2:[^:, ]+]]: tensor<3xf32>, %[[ARG3:[^:, ]+]]: tensor<1xf32>) -> tensor<1x3x3x3xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.conv2d %[[ARG0]], %[[ARG1]], %[[ARG2]], %[[ARG3]], %[[ARG3]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x2x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x3xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.avg_pool2d %[[V0]], %[[ARG3]], %[[ARG3]] {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x3xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.const_shape  {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.resize %[[V1]], %[[V2]], %[[V3]], %[[V3]] {mode = BILINEAR} : (tensor<1x2x2x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x3xf32>{{$}}
// CHECK-NEXT: return %[[V4]] : tensor<1x3x3x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @images(%x: tensor<1x4x4x2xf32>, %w: tensor<3x2x2x2xf32>, %b: tensor<3xf32>, %z: tensor<1xf32>) -> tensor<1x3x3x3xf32> {
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, local_bound = false} : (tensor<1x4x4x2xf32>, tensor<3x2x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x3xf32>
  %1 = tosa.avg_pool2d %0, %z, %z {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x3xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %1, %scale, %none, %none {mode = BILINEAR} : (tensor<1x2x2x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x3xf32>
  return %2 : tensor<1x3x3x3xf32>
}

// CHECK-LABEL: func.func @quantized(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xi32>, %[[ARG1:[^:, ]+]]: tensor<2xi32>, %[[ARG2:[^:, ]+]]: tensor<2xi8>, %[[ARG3:[^:, ]+]]: tensor<1xi32>, %[[ARG4:[^:, ]+]]: tensor<1xi8>, %[[ARG5:[^:, ]+]]: tensor<256xi8>) -> tensor<2xi8> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.apply_scale %[[ARG0]], %[[ARG1]], %[[ARG2]] {rounding_mode = SINGLE_ROUND} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.rescale %[[V0]], %[[ARG1]], %[[ARG2]], %[[ARG3]], %[[ARG4]] {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.table %[[V1]], %[[ARG5]] : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>{{$}}
// CHECK-NEXT: return %[[V2]] : tensor<2xi8>{{$}}
// CHECK-NEXT: }{{$}}
func.func @quantized(%x: tensor<2xi32>, %m: tensor<2xi32>, %s: tensor<2xi8>, %from: tensor<1xi32>, %to: tensor<1xi8>, %t: tensor<256xi8>) -> tensor<2xi8> {
  %0 = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  %1 = tosa.rescale %0, %m, %s, %from, %to {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  %2 = tosa.table %1, %t : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %2 : tensor<2xi8>
}

// CHECK-LABEL: func.func @branches(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<i1>, %[[ARG1:[^:, ]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.cond_if %[[ARG0]] (%[[ARG2:[^:, ]+]] = %[[ARG1]]) : tensor<i1> (tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT: ^bb0(%[[ARG3:[^:, ]+]]: tensor<2x3xf32>):
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.abs %[[ARG3]] : (tensor<2x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: tosa.yield %[[V1]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT: } else {
// CHECK-NEXT: ^bb0(%[[ARG4:[^:, ]+]]: tensor<2x3xf32>):
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.exp %[[ARG4]] : (tensor<2x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: tosa.yield %[[V2]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: return %[[V0]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @branches(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2x3xf32>) -> tensor<2x3xf32> {
  ^bb0(%a: tensor<2x3xf32>):
    %1 = tosa.abs %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %1 : tensor<2x3xf32>
  } else {
  ^bb0(%a: tensor<2x3xf32>):
    %1 = tosa.exp %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %1 : tensor<2x3xf32>
  }
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @loop(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<i1>, %[[ARG1:[^:, ]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.identity %[[ARG1]] : (tensor<2x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.while_loop (%[[ARG2:[^:, ]+]] = %[[V0]]) : (tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT: tosa.yield %[[ARG0]] : tensor<i1>{{$}}
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[ARG3:[^:, ]+]]: tensor<2x3xf32>):
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.abs %[[ARG3]] : (tensor<2x3xf32>) -> tensor<2x3xf32>{{$}}
// CHECK-NEXT: tosa.yield %[[V2]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<2x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @loop(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %start = tosa.identity %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = tosa.while_loop (%a = %start) : (tensor<2x3xf32>) -> tensor<2x3xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<2x3xf32>):
    %1 = tosa.abs %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
    tosa.yield %1 : tensor<2x3xf32>
  }
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @fourier(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x2x4xf32>) -> tensor<1x2x3xf32> {
// CHECK-NEXT: %[[OUTPUT_REAL0:[^:, ]+]], %[[OUTPUT_IMAG0:[^:, ]+]] = tosa.rfft2d %[[ARG0]] : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>){{$}}
// CHECK-NEXT: %[[OUTPUT_REAL1:[^:, ]+]], %[[OUTPUT_IMAG1:[^:, ]+]] = tosa.fft2d %[[ARG0]], %[[ARG0]] {inverse = true} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>){{$}}
// CHECK-NEXT: return %[[OUTPUT_IMAG0]] : tensor<1x2x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @fourier(%x: tensor<1x2x4xf32>) -> tensor<1x2x3xf32> {
  %0:2 = tosa.rfft2d %x : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  %1:2 = tosa.fft2d %x, %x {inverse = true} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %0#1 : tensor<1x2x3xf32>
}
