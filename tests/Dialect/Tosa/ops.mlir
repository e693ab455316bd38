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
// CHECK-NEXT: return %[[OUTPUT_IMAG0]] : tensor<1x2x3xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @fourier(%x: tensor<1x2x4xf32>) -> tensor<1x2x3xf32> {
  %0:2 = tosa.rfft2d %x : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %0#1 : tensor<1x2x3xf32>
}
