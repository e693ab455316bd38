// RUN: pyopt %s --tosa-optional-decompositions | FileCheck %s

// CHECK-LABEL: func.func @transposed(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x3x3x2xf32>, %[[ARG1:[^:, ]+]]: tensor<4x2x3x2xf32>, %[[ARG2:[^:, ]+]]: tensor<4xf32>, %[[ARG3:[^:, ]+]]: tensor<1xf32>) -> tensor<1x5x4x4xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.reverse %[[ARG1]] {axis = 1 : i32} : (tensor<4x2x3x2xf32>) -> tensor<4x2x3x2xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.reverse %[[V0]] {axis = 2 : i32} : (tensor<4x2x3x2xf32>) -> tensor<4x2x3x2xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.conv2d %[[ARG0]], %[[V1]], %[[ARG2]], %[[ARG3]], %[[ARG3]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 2, 1, 2>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<4x2x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x4xf32>{{$}}
// CHECK-NEXT: return %[[V2]] : tensor<1x5x4x4xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @transposed(%x: tensor<1x3x3x2xf32>, %w: tensor<4x2x3x2xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) -> tensor<1x5x4x4xf32> {
  %0 = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = f32, out_pad = array<i64: 0, 1, -1, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<4x2x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x4xf32>
  return %0 : tensor<1x5x4x4xf32>
}

// CHECK-LABEL: func.func @transposed_with_strides(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x3x2x2xi8>, %[[ARG1:[^:, ]+]]: tensor<4x3x2x2xi8>, %[[ARG2:[^:, ]+]]: tensor<4xi32>) -> tensor<1x8x4x4xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 1, 1, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 7, 4, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 8, 6, 4]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 4, 2, 2, 3, 4]> : tensor<6xindex>} : () -> !tosa.shape<6>{{$}}
// CHECK-NEXT: %[[V7:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<24xi32>}> : () -> tensor<24xi32>{{$}}
// CHECK-NEXT: %[[V8:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 1, 1, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>{{$}}
// CHECK-NEXT: %[[V9:[^:, ]+]] = tosa.const_shape  {values = dense<[24, 2, 1, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V10:[^:, ]+]] = tosa.const_shape  {values = dense<[4, 2, 2, 1, 3, 2]> : tensor<6xindex>} : () -> !tosa.shape<6>{{$}}
// CHECK-NEXT: %[[V11:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 0, 1, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>{{$}}
// CHECK-NEXT: %[[V12:[^:, ]+]] = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V13:[^:, ]+]] = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V14:[^:, ]+]] = tosa.pad %[[ARG1]], %[[V11]], %[[V13]] : (tensor<4x3x2x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<4x4x3x2xi8>{{$}}
// CHECK-NEXT: %[[V15:[^:, ]+]] = tosa.reshape %[[V14]], %[[V10]] : (tensor<4x4x3x2xi8>, !tosa.shape<6>) -> tensor<4x2x2x1x3x2xi8>{{$}}
// CHECK-NEXT: %[[V16:[^:, ]+]] = tosa.transpose %[[V15]] {perms = array<i32: 2, 4, 0, 1, 3, 5>} : (tensor<4x2x2x1x3x2xi8>) -> tensor<2x3x4x2x1x2xi8>{{$}}
// CHECK-NEXT: %[[V17:[^:, ]+]] = tosa.reshape %[[V16]], %[[V9]] : (tensor<2x3x4x2x1x2xi8>, !tosa.shape<4>) -> tensor<24x2x1x2xi8>{{$}}
// CHECK-NEXT: %[[V18:[^:, ]+]] = tosa.reverse %[[V17]] {axis = 1 : i32} : (tensor<24x2x1x2xi8>) -> tensor<24x2x1x2xi8>{{$}}
// CHECK-NEXT: %[[V19:[^:, ]+]] = tosa.pad %[[ARG0]], %[[V8]], %[[V12]] : (tensor<1x3x2x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x5x2x2xi8>{{$}}
// CHECK-NEXT: %[[V20:[^:, ]+]] = tosa.conv2d %[[V19]], %[[V18]], %[[V7]], %[[V12]], %[[V13]] {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x2x2xi8>, tensor<24x2x1x2xi8>, tensor<24xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x2x24xi32>{{$}}
// CHECK-NEXT: %[[V21:[^:, ]+]] = tosa.reshape %[[V20]], %[[V6]] : (tensor<1x4x2x24xi32>, !tosa.shape<6>) -> tensor<1x4x2x2x3x4xi32>{{$}}
// CHECK-NEXT: %[[V22:[^:, ]+]] = tosa.transpose %[[V21]] {perms = array<i32: 0, 1, 3, 2, 4, 5>} : (tensor<1x4x2x2x3x4xi32>) -> tensor<1x4x2x2x3x4xi32>{{$}}
// CHECK-NEXT: %[[V23:[^:, ]+]] = tosa.reshape %[[V22]], %[[V5]] : (tensor<1x4x2x2x3x4xi32>, !tosa.shape<4>) -> tensor<1x8x6x4xi32>{{$}}
// CHECK-NEXT: %[[V24:[^:, ]+]] = tosa.slice %[[V23]], %[[V4]], %[[V3]] : (tensor<1x8x6x4xi32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<1x7x4x4xi32>{{$}}
// CHECK-NEXT: %[[V25:[^:, ]+]] = tosa.pad %[[V24]], %[[V2]], %[[V1]] : (tensor<1x7x4x4xi32>, !tosa.shape<8>, tensor<1xi32>) -> tensor<1x8x4x4xi32>{{$}}
// CHECK-NEXT: %[[V26:[^:, ]+]] = tosa.reshape %[[ARG2]], %[[V0]] : (tensor<4xi32>, !tosa.shape<4>) -> tensor<1x1x1x4xi32>{{$}}
// CHECK-NEXT: %[[V27:[^:, ]+]] = tosa.add %[[V25]], %[[V26]] : (tensor<1x8x4x4xi32>, tensor<1x1x1x4xi32>) -> tensor<1x8x4x4xi32>{{$}}
// CHECK-NEXT: return %[[V27]] : tensor<1x8x4x4xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @transposed_with_strides(%x: tensor<1x3x2x2xi8>, %w: tensor<4x3x2x2xi8>, %b: tensor<4xi32>) -> tensor<1x8x4x4xi32> {
  %from = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %of = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %x, %w, %b, %from, %of {acc_type = i32, out_pad = array<i64: 1, 0, -1, 0>, stride = array<i64: 2, 3>} : (tensor<1x3x2x2xi8>, tensor<4x3x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x4x4xi32>
  return %0 : tensor<1x8x4x4xi32>
}

// CHECK-LABEL: func.func @depthwise(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<?x2x2x3xi8>, %[[ARG1:[^:, ]+]]: tensor<1x1x3x2xi8>, %[[ARG2:[^:, ]+]]: tensor<6xi32>) -> tensor<?x2x2x6xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 1, 1, 6]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<[-1, 2, 2, 6]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 1, 1, 3, 2]> : tensor<5xindex>} : () -> !tosa.shape<5>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = "tosa.const"() <{values = dense<-2> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x1xi32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = "tosa.const"() <{values = dense<4> : tensor<1x1x1x1x1xi32>}> : () -> tensor<1x1x1x1x1xi32>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = tosa.const_shape  {values = dense<[-1, 2, 2, 3, 1]> : tensor<5xindex>} : () -> !tosa.shape<5>{{$}}
// CHECK-NEXT: %[[V7:[^:, ]+]] = tosa.reshape %[[ARG0]], %[[V6]] : (tensor<?x2x2x3xi8>, !tosa.shape<5>) -> tensor<?x2x2x3x1xi8>{{$}}
// CHECK-NEXT: %[[V8:[^:, ]+]] = tosa.cast %[[V7]] : (tensor<?x2x2x3x1xi8>) -> tensor<?x2x2x3x1xi32>{{$}}
// CHECK-NEXT: %[[V9:[^:, ]+]] = tosa.cast %[[ARG1]] : (tensor<1x1x3x2xi8>) -> tensor<1x1x3x2xi32>{{$}}
// CHECK-NEXT: %[[V10:[^:, ]+]] = tosa.sub %[[V8]], %[[V5]] : (tensor<?x2x2x3x1xi32>, tensor<1x1x1x1x1xi32>) -> tensor<?x2x2x3x1xi32>{{$}}
// CHECK-NEXT: %[[V11:[^:, ]+]] = tosa.sub %[[V9]], %[[V4]] : (tensor<1x1x3x2xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x3x2xi32>{{$}}
// CHECK-NEXT: %[[V12:[^:, ]+]] = tosa.reshape %[[V11]], %[[V3]] : (tensor<1x1x3x2xi32>, !tosa.shape<5>) -> tensor<1x1x1x3x2xi32>{{$}}
// CHECK-NEXT: %[[V13:[^:, ]+]] = tosa.mul %[[V10]], %[[V12]], %[[V2]] : (tensor<?x2x2x3x1xi32>, tensor<1x1x1x3x2xi32>, tensor<1xi8>) -> tensor<?x2x2x3x2xi32>{{$}}
// CHECK-NEXT: %[[V14:[^:, ]+]] = tosa.reshape %[[V13]], %[[V1]] : (tensor<?x2x2x3x2xi32>, !tosa.shape<4>) -> tensor<?x2x2x6xi32>{{$}}
// CHECK-NEXT: %[[V15:[^:, ]+]] = tosa.reshape %[[ARG2]], %[[V0]] : (tensor<6xi32>, !tosa.shape<4>) -> tensor<1x1x1x6xi32>{{$}}
// CHECK-NEXT: %[[V16:[^:, ]+]] = tosa.add %[[V14]], %[[V15]] : (tensor<?x2x2x6xi32>, tensor<1x1x1x6xi32>) -> tensor<?x2x2x6xi32>{{$}}
// CHECK-NEXT: return %[[V16]] : tensor<?x2x2x6xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @depthwise(%x: tensor<?x2x2x3xi8>, %w: tensor<1x1x3x2xi8>, %b: tensor<6xi32>) -> tensor<?x2x2x6xi32> {
  %from = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %of = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %from, %of {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x2x2x3xi8>, tensor<1x1x3x2xi8>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x2x6xi32>
  return %0 : tensor<?x2x2x6xi32>
}

// A wider window, two unknown sizes and an unknown zero point.
// CHECK-LABEL: func.func @left_alone(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x2x2x1xf32>, %[[ARG1:[^:, ]+]]: tensor<?x?x2x1xf32>, %[[ARG2:[^:, ]+]]: tensor<2x2x1x1xf32>, %[[ARG3:[^:, ]+]]: tensor<1x1x1x1xf32>, %[[ARG4:[^:, ]+]]: tensor<1xf32>) -> (tensor<1x1x1x1xf32>, tensor<?x?x2x1xf32>, tensor<1x2x2x1xf32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.depthwise_conv2d %[[ARG0]], %[[ARG2]], %[[ARG4]], %[[V0]], %[[V0]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<2x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.depthwise_conv2d %[[ARG1]], %[[ARG3]], %[[ARG4]], %[[V0]], %[[V0]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x2x1xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.depthwise_conv2d %[[ARG0]], %[[ARG3]], %[[ARG4]], %[[ARG4]], %[[V0]] {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT: return %[[V1]], %[[V2]], %[[V3]] : tensor<1x1x1x1xf32>, tensor<?x?x2x1xf32>, tensor<1x2x2x1xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @left_alone(%x: tensor<1x2x2x1xf32>, %y: tensor<?x?x2x1xf32>, %wide: tensor<2x2x1x1xf32>, %w: tensor<1x1x1x1xf32>, %b: tensor<1xf32>) -> (tensor<1x1x1x1xf32>, tensor<?x?x2x1xf32>, tensor<1x2x2x1xf32>) {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %x, %wide, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<2x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  %1 = tosa.depthwise_conv2d %y, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x2x1xf32>
  %2 = tosa.depthwise_conv2d %x, %w, %b, %b, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %0, %1, %2 : tensor<1x1x1x1xf32>, tensor<?x?x2x1xf32>, tensor<1x2x2x1xf32>
}
