// RUN: pyopt %s --canonicalize --tosa-optional-decompositions | FileCheck %s
// REQUIRES: pyopt

// A number that is not 0 is true, and true is 1.
// CHECK-LABEL: func.func @casts_of_booleans(
// CHECK-SAME: ) -> (tensor<1xi1>, tensor<1xf32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT: return %[[V0]], %[[V1]] : tensor<1xi1>, tensor<1xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @casts_of_booleans() -> (tensor<1xi1>, tensor<1xf32>) {
  %quarter = "tosa.const"() <{values = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %yes = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %0 = tosa.cast %quarter : (tensor<1xf32>) -> tensor<1xi1>
  %1 = tosa.cast %yes : (tensor<1xi1>) -> tensor<1xf32>
  return %0, %1 : tensor<1xi1>, tensor<1xf32>
}

// Infinity times 0 is NaN, and -0.0 plus 0.0 is 0.0.
// CHECK-LABEL: func.func @float_zeros(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.mul %[[ARG0]], %[[V0]], %[[V1]] : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.add %[[ARG0]], %[[V0]] : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT: return %[[V2]], %[[V3]] : tensor<2xf32>, tensor<2xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @float_zeros(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %zero, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %1 = tosa.add %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// -128 comes back as -127.
// CHECK-LABEL: func.func @integer_negated_twice(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xi8>) -> tensor<2xi8> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.negate %[[ARG0]], %[[V0]], %[[V0]] : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.negate %[[V1]], %[[V0]], %[[V0]] : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>{{$}}
// CHECK-NEXT: return %[[V2]] : tensor<2xi8>{{$}}
// CHECK-NEXT: }{{$}}
func.func @integer_negated_twice(%x: tensor<2xi8>) -> tensor<2xi8> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.negate %x, %z, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %1 = tosa.negate %0, %z, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// NaN becomes -inf.
// CHECK-LABEL: func.func @clamp_that_ignores_nan(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.clamp %[[ARG0]] {max_val = 0x7F800000 : f32, min_val = 0xFF800000 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT: return %[[V0]] : tensor<2xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @clamp_that_ignores_nan(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The padding is greater than -inf.
// CHECK-LABEL: func.func @pool_padded_with_least_float(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.pad %[[ARG0]], %[[V1]], %[[V0]] : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x2x1xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.max_pool2d %[[V2]] {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>) -> tensor<1x2x1x1xf32>{{$}}
// CHECK-NEXT: return %[[V3]] : tensor<1x2x1x1xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @pool_padded_with_least_float(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x1x1xf32> {
  %least = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %widths = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %widths, %least : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %1 : tensor<1x2x1x1xf32>
}

// The input may have one element, and the result has four.
// CHECK-LABEL: func.func @sum_that_may_broadcast(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<?xi32>) -> tensor<?xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.add %[[ARG0]], %[[V0]] : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>{{$}}
// CHECK-NEXT: return %[[V1]] : tensor<?xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @sum_that_may_broadcast(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = tosa.add %x, %zero : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// mlir-opt pads the widened input with an i8.
// CHECK-LABEL: func.func @padded_depthwise(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<?x2x2x3xi8>, %[[ARG1:[^:, ]+]]: tensor<1x1x3x2xi8>, %[[ARG2:[^:, ]+]]: tensor<6xi32>) -> tensor<?x3x2x6xi32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 1, 1, 6]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<[-1, 3, 2, 6]> : tensor<4xindex>} : () -> !tosa.shape<4>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.const_shape  {values = dense<[1, 1, 1, 3, 2]> : tensor<5xindex>} : () -> !tosa.shape<5>{{$}}
// CHECK-NEXT: %[[V4:[^:, ]+]] = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>{{$}}
// CHECK-NEXT: %[[V5:[^:, ]+]] = tosa.const_shape  {values = dense<[0, 0, 1, 0, 0, 0, 0, 0, 0, 0]> : tensor<10xindex>} : () -> !tosa.shape<10>{{$}}
// CHECK-NEXT: %[[V6:[^:, ]+]] = "tosa.const"() <{values = dense<-2> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x1xi32>{{$}}
// CHECK-NEXT: %[[V7:[^:, ]+]] = "tosa.const"() <{values = dense<4> : tensor<1x1x1x1x1xi32>}> : () -> tensor<1x1x1x1x1xi32>{{$}}
// CHECK-NEXT: %[[V8:[^:, ]+]] = tosa.const_shape  {values = dense<[-1, 2, 2, 3, 1]> : tensor<5xindex>} : () -> !tosa.shape<5>{{$}}
// CHECK-NEXT: %[[V9:[^:, ]+]] = tosa.reshape %[[ARG0]], %[[V8]] : (tensor<?x2x2x3xi8>, !tosa.shape<5>) -> tensor<?x2x2x3x1xi8>{{$}}
// CHECK-NEXT: %[[V10:[^:, ]+]] = tosa.cast %[[V9]] : (tensor<?x2x2x3x1xi8>) -> tensor<?x2x2x3x1xi32>{{$}}
// CHECK-NEXT: %[[V11:[^:, ]+]] = tosa.cast %[[ARG1]] : (tensor<1x1x3x2xi8>) -> tensor<1x1x3x2xi32>{{$}}
// CHECK-NEXT: %[[V12:[^:, ]+]] = tosa.sub %[[V10]], %[[V7]] : (tensor<?x2x2x3x1xi32>, tensor<1x1x1x1x1xi32>) -> tensor<?x2x2x3x1xi32>{{$}}
// CHECK-NEXT: %[[V13:[^:, ]+]] = tosa.sub %[[V11]], %[[V6]] : (tensor<1x1x3x2xi32>, tensor<1x1x1x1xi32>) -> tensor<1x1x3x2xi32>{{$}}
// CHECK-NEXT: %[[V14:[^:, ]+]] = tosa.pad %[[V12]], %[[V5]], %[[V4]] : (tensor<?x2x2x3x1xi32>, !tosa.shape<10>, tensor<1xi32>) -> tensor<?x3x2x3x1xi32>{{$}}
// CHECK-NEXT: %[[V15:[^:, ]+]] = tosa.reshape %[[V13]], %[[V3]] : (tensor<1x1x3x2xi32>, !tosa.shape<5>) -> tensor<1x1x1x3x2xi32>{{$}}
// CHECK-NEXT: %[[V16:[^:, ]+]] = tosa.mul %[[V14]], %[[V15]], %[[V2]] : (tensor<?x3x2x3x1xi32>, tensor<1x1x1x3x2xi32>, tensor<1xi8>) -> tensor<?x3x2x3x2xi32>{{$}}
// CHECK-NEXT: %[[V17:[^:, ]+]] = tosa.reshape %[[V16]], %[[V1]] : (tensor<?x3x2x3x2xi32>, !tosa.shape<4>) -> tensor<?x3x2x6xi32>{{$}}
// CHECK-NEXT: %[[V18:[^:, ]+]] = tosa.reshape %[[ARG2]], %[[V0]] : (tensor<6xi32>, !tosa.shape<4>) -> tensor<1x1x1x6xi32>{{$}}
// CHECK-NEXT: %[[V19:[^:, ]+]] = tosa.add %[[V17]], %[[V18]] : (tensor<?x3x2x6xi32>, tensor<1x1x1x6xi32>) -> tensor<?x3x2x6xi32>{{$}}
// CHECK-NEXT: return %[[V19]] : tensor<?x3x2x6xi32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @padded_depthwise(%x: tensor<?x2x2x3xi8>, %w: tensor<1x1x3x2xi8>, %b: tensor<6xi32>) -> tensor<?x3x2x6xi32> {
  %from = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %of = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %from, %of {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x2x2x3xi8>, tensor<1x1x3x2xi8>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x3x2x6xi32>
  return %0 : tensor<?x3x2x6xi32>
}

// The slice spans both inputs.
// CHECK-LABEL: func.func @slice_to_the_end(
// CHECK-SAME: %[[ARG0:[^:, ]+]]: tensor<2xf32>, %[[ARG1:[^:, ]+]]: tensor<3xf32>) -> tensor<4xf32> {
// CHECK-NEXT: %[[V0:[^:, ]+]] = tosa.const_shape  {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V1:[^:, ]+]] = tosa.const_shape  {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>{{$}}
// CHECK-NEXT: %[[V2:[^:, ]+]] = tosa.concat %[[ARG0]], %[[ARG1]] {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>{{$}}
// CHECK-NEXT: %[[V3:[^:, ]+]] = tosa.slice %[[V2]], %[[V1]], %[[V0]] : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>{{$}}
// CHECK-NEXT: return %[[V3]] : tensor<4xf32>{{$}}
// CHECK-NEXT: }{{$}}
func.func @slice_to_the_end(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<4xf32> {
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %start = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %start, %rest : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
