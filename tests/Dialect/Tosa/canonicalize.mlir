// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @neutral_operands(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<4xi32>, %[[ARG1:[^:, ]+]]: tensor<4xf32>) -> (tensor<4xi32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.sub %[[V0]], %[[ARG0]] : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>{{$}}
// CHECK-NEXT: return %[[ARG0]], %[[ARG1]], %[[V0]], %[[V1]] : tensor<4xi32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @neutral_operands(%x: tensor<4xi32>, %y: tensor<4xf32>) -> (tensor<4xi32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %eight = "tosa.const"() <{values = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.add %zero, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = tosa.intdiv %0, %one : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = tosa.mul %1, %eight, %s : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
  %nothing = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = tosa.sub %y, %nothing : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %4 = tosa.mul %x, %zero, %s : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %5 = tosa.sub %zero, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %2, %3, %4, %5 : tensor<4xi32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: func.func @splats(
// CHECK-SAME: ) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xf32>, tensor<2xf32>, tensor<2xi16>, tensor<2xi8>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<-3> : tensor<2xi32>}> : () -> tensor<2xi32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = "tosa.const"() <{values = dense<3.025000e+02> : tensor<2xf32>}> : () -> tensor<2xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = "tosa.const"() <{values = dense<4.000000e-01> : tensor<2xf32>}> : () -> tensor<2xf32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = "tosa.const"() <{values = dense<2> : tensor<2xi16>}> : () -> tensor<2xi16>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = "tosa.const"() <{values = dense<127> : tensor<2xi8>}> : () -> tensor<2xi8>{{$}}
// CHECK-NEXT: return %[[V0]], %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[V4]], %[[V5]] : tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xf32>, tensor<2xf32>, tensor<2xi16>, tensor<2xi8>{{$}}
// CHECK-NEXT: }{{$}}
func.func @splats() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xf32>, tensor<2xf32>, tensor<2xi16>, tensor<2xi8>) {
  %a = "tosa.const"() <{values = dense<-7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %f = "tosa.const"() <{values = dense<2.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %big = "tosa.const"() <{values = dense<300.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tosa.mul %a, %b, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %1 = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %2 = tosa.greater %b, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %3 = tosa.add %f, %big : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %4 = tosa.reciprocal %f : (tensor<2xf32>) -> tensor<2xf32>
  %5 = tosa.cast %f : (tensor<2xf32>) -> tensor<2xi16>
  %6 = tosa.cast %big : (tensor<2xf32>) -> tensor<2xi8>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xf32>, tensor<2xf32>, tensor<2xi16>, tensor<2xi8>
}

// CHECK-LABEL: func.func @repetitions(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<4xf32>, %[[ARG1:[^:, ]+]]: tensor<4xi1>, %[[ARG2:[^:, ]+]]: tensor<4xf32>, %[[ARG3:[^:, ]+]]: tensor<4xi32>) -> tensor<4xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.abs %[[ARG0]] : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.select %[[ARG1]], %[[ARG2]], %[[V0]] : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<4xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @repetitions(%x: tensor<4xf32>, %c: tensor<4xi1>, %y: tensor<4xf32>, %i: tensor<4xi32>) -> tensor<4xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.negate %x, %z, %z : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %1 = tosa.negate %0, %z, %z : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %2 = tosa.abs %1 : (tensor<4xf32>) -> tensor<4xf32>
  %3 = tosa.abs %2 : (tensor<4xf32>) -> tensor<4xf32>
  %4 = tosa.logical_not %c : (tensor<4xi1>) -> tensor<4xi1>
  %5 = tosa.select %4, %3, %y : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %6 = tosa.equal %i, %i : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %7 = tosa.select %6, %5, %x : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %7 : tensor<4xf32>
}

// CHECK-LABEL: func.func @clamps(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<4xi8>) -> tensor<4xi8> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.clamp %[[ARG0]] {max_val = 3 : i8, min_val = 0 : i8} : (tensor<4xi8>) -> tensor<4xi8>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.clamp %[[V0]] {max_val = 20 : i8, min_val = 10 : i8} : (tensor<4xi8>) -> tensor<4xi8>{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<4xi8>{{$}}
// CHECK-NEXT: }{{$}}
func.func @clamps(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.clamp %x {min_val = -128 : i8, max_val = 127 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %1 = tosa.clamp %0 {min_val = -5 : i8, max_val = 3 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %2 = tosa.clamp %1 {min_val = 0 : i8, max_val = 6 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  // These ranges do not overlap.
  %3 = tosa.clamp %2 {min_val = 10 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %3 : tensor<4xi8>
}

// CHECK-LABEL: func.func @second_clamp_replaces_nan(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.clamp %[[ARG0]] {max_val = 3.000000e+00 : f32, min_val = -5.000000e+00 : f32} : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.clamp %[[V0]] {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<4xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @second_clamp_replaces_nan(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.clamp %x {min_val = -5.0 : f32, max_val = 3.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @nothing_moves(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x1x1x3xf32>, %[[ARG1:[^:, ]+]]: tensor<1xf32>) -> (tensor<1x1x1x3xf32>, tensor<1x1x3xi32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1x1x3xi32>}> : () -> tensor<1x1x3xi32>{{$}}
// CHECK-NEXT: return %[[ARG0]], %[[V0]] : tensor<1x1x1x3xf32>, tensor<1x1x3xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @nothing_moves(%x: tensor<1x1x1x3xf32>, %z: tensor<1xf32>) -> (tensor<1x1x1x3xf32>, tensor<1x1x3xi32>) {
  %ones = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %widths = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.tile %x, %ones : (tensor<1x1x1x3xf32>, !tosa.shape<4>) -> tensor<1x1x1x3xf32>
  %1 = tosa.pad %0, %widths, %z : (tensor<1x1x1x3xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x1x1x3xf32>
  %2 = tosa.reverse %1 {axis = 1 : i32} : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xf32>
  %3 = tosa.reduce_sum %2 {axis = 0 : i32} : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xf32>
  %4 = tosa.concat %3 {axis = 0 : i32} : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xf32>
  %5 = tosa.resize %4, %ones, %none, %none {mode = BILINEAR} : (tensor<1x1x1x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x3xf32>
  %6 = tosa.max_pool2d %5 {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xf32>
  %7 = tosa.argmax %6 {axis = 0 : i32} : (tensor<1x1x1x3xf32>) -> tensor<1x1x3xi32>
  return %6, %7 : tensor<1x1x1x3xf32>, tensor<1x1x3xi32>
}

// CHECK-LABEL: func.func @transposes(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2x3x4xf32>, %[[ARG1:[^:, ]+]]: tensor<1x?x4xf32>, %[[ARG2:[^:, ]+]]: tensor<1x?x?xf32>) -> (tensor<3x4x2xf32>, tensor<?x1x4xf32>, tensor<?x1x?xf32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<[-1, 1, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.transpose %[[ARG0]] {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.reshape %[[ARG1]], %[[V0]] : (tensor<1x?x4xf32>, !tosa.shape<3>) -> tensor<?x1x4xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.transpose %[[ARG2]] {perms = array<i32: 1, 0, 2>} : (tensor<1x?x?xf32>) -> tensor<?x1x?xf32>{{$}}
// CHECK-NEXT: return %[[V1]], %[[V2]], %[[V3]] : tensor<3x4x2xf32>, tensor<?x1x4xf32>, tensor<?x1x?xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @transposes(%x: tensor<2x3x4xf32>, %y: tensor<1x?x4xf32>, %w: tensor<1x?x?xf32>) -> (tensor<3x4x2xf32>, tensor<?x1x4xf32>, tensor<?x1x?xf32>) {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 2, 1>} : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  %2 = tosa.transpose %y {perms = array<i32: 1, 0, 2>} : (tensor<1x?x4xf32>) -> tensor<?x1x4xf32>
  %3 = tosa.transpose %w {perms = array<i32: 1, 0, 2>} : (tensor<1x?x?xf32>) -> tensor<?x1x?xf32>
  return %1, %2, %3 : tensor<3x4x2xf32>, tensor<?x1x4xf32>, tensor<?x1x?xf32>
}

// CHECK-LABEL: func.func @constants_move(
// CHECK-SAME: ) -> tensor<1xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT: return %[[V0]] : tensor<1xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @constants_move() -> tensor<1xi32> {
  %table = "tosa.const"() <{values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %flat = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %table, %flat : (tensor<2x2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  %start = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %start, %size : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

// CHECK-LABEL: func.func @slice_of_concats(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xf32>, %[[ARG1:[^:, ]+]]: tensor<3xf32>) -> (tensor<2xf32>, tensor<3xf32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.const_shape  {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.concat %[[ARG0]], %[[ARG1]], %[[ARG0]] {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<7xf32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.slice %[[ARG1]], %[[V1]], %[[V0]] : (tensor<3xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.slice %[[V3]], %[[V2]], %[[V2]] : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>{{$}}
// CHECK-NEXT: return %[[V4]], %[[V5]] : tensor<2xf32>, tensor<3xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @slice_of_concats(%x: tensor<2xf32>, %y: tensor<3xf32>) -> (tensor<2xf32>, tensor<3xf32>) {
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %1 = tosa.concat %0, %x {axis = 0 : i32} : (tensor<5xf32>, tensor<2xf32>) -> tensor<7xf32>
  %start = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %three = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %1, %start, %two : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %3 = tosa.slice %1, %start, %three : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %2, %3 : tensor<2xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @slice_of_pad(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<4xf32>, %[[ARG1:[^:, ]+]]: tensor<1xf32>) -> tensor<4xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.pad %[[ARG0]], %[[V2]], %[[ARG1]] : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.slice %[[V3]], %[[V0]], %[[V1]] : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: return %[[V4]] : tensor<4xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @slice_of_pad(%x: tensor<4xf32>, %z: tensor<1xf32>) -> tensor<4xf32> {
  %widths = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %x, %widths, %z : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<9xf32>
  %start = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %start, %size : (tensor<9xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @padded_convolutions(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x2x2x1xf32>, %[[ARG1:[^:, ]+]]: tensor<1x2x2x1xf32>, %[[ARG2:[^:, ]+]]: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.conv2d %[[ARG0]], %[[ARG1]], %[[ARG2]], %[[V1]], %[[V1]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.pad %[[V2]], %[[V0]], %[[ARG2]] : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.conv2d %[[V3]], %[[ARG1]], %[[ARG2]], %[[V1]], %[[V1]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT: return %[[V4]] : tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @padded_convolutions(%x: tensor<1x2x2x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
  %widths = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.pad %x, %widths, %z : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %1 = tosa.conv2d %0, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  // This padding is not the zero point.
  %2 = tosa.pad %1, %widths, %b : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %3 = tosa.conv2d %2, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %3 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: func.func @padded_pools(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x2x2x1xi8>) -> (tensor<1x2x1x1xi8>, tensor<1x3x1x1xi8>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 2, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.max_pool2d %[[ARG0]] {kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>) -> tensor<1x2x1x1xi8>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.pad %[[ARG0]], %[[V1]], %[[V0]] : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x2x1xi8>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.max_pool2d %[[V3]] {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x2x1xi8>) -> tensor<1x3x1x1xi8>{{$}}
// CHECK-NEXT: return %[[V2]], %[[V4]] : tensor<1x2x1x1xi8>, tensor<1x3x1x1xi8>{{$}}
// CHECK-NEXT: }{{$}}
func.func @padded_pools(%x: tensor<1x2x2x1xi8>) -> (tensor<1x2x1x1xi8>, tensor<1x3x1x1xi8>) {
  %least = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %narrow = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %wide = tosa.const_shape {values = dense<[0, 0, 2, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %narrow, %least : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x2x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xi8>) -> tensor<1x2x1x1xi8>
  %2 = tosa.pad %x, %wide, %least : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x2x1xi8>
  %3 = tosa.max_pool2d %2 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x2x1xi8>) -> tensor<1x3x1x1xi8>
  return %1, %3 : tensor<1x2x1x1xi8>, tensor<1x3x1x1xi8>
}
