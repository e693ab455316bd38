// RUN: pyopt %s --mlir-print-local-scope --pass-pipeline="builtin.module(func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith))" | FileCheck %s

// A static size of 1 is read at index 0.
// CHECK-LABEL: @broadcast
// CHECK:       affine_map<(d0, d1) -> (d0, 0)>
// CHECK:       arith.addf
func.func @broadcast(%a0: tensor<2x3xf32>, %a1: tensor<2x1xf32>) -> (tensor<2x3xf32>) {
  %r0 = tosa.add %a0, %a1 : (tensor<2x3xf32>, tensor<2x1xf32>) -> (tensor<2x3xf32>)
  return %r0 : tensor<2x3xf32>
}

// A dynamic size may turn out to be 1.
// CHECK-LABEL: @dynamic_broadcast
// CHECK:       arith.cmpi eq
// CHECK:       scf.if
// CHECK:       affine_map<(d0) -> (0)>
// CHECK:       } else {
// CHECK:       arith.subi
func.func @dynamic_broadcast(%a0: tensor<?xi32>, %a1: tensor<5xi32>) -> (tensor<5xi32>) {
  %r0 = tosa.sub %a0, %a1 : (tensor<?xi32>, tensor<5xi32>) -> (tensor<5xi32>)
  return %r0 : tensor<5xi32>
}

// CHECK-LABEL: @saturating_cast
// CHECK:       math.roundeven
// CHECK:       arith.minimumf
// CHECK:       arith.maximumf
// CHECK:       arith.fptosi
func.func @saturating_cast(%a0: tensor<2xf32>) -> (tensor<2xi8>) {
  %r0 = tosa.cast %a0 : (tensor<2xf32>) -> (tensor<2xi8>)
  return %r0 : tensor<2xi8>
}

// Without include-apply-rescale, the scaling is left.
// CHECK-LABEL: @rescale
// CHECK:       tosa.apply_scale {{.*}} {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
// CHECK:       arith.addi %{{.*}}, %c5_i32
// CHECK:       arith.trunci
func.func @rescale(%a0: tensor<2xi32>) -> (tensor<2xi8>) {
  %k1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k2 = "tosa.const"() <{values = dense<33> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k4 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %a0, %k1, %k2, %k3, %k4 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<2xi8>)
  return %r0 : tensor<2xi8>
}

// The padding is the input's zero point.
// CHECK-LABEL: @quantized_convolution
// CHECK:       tensor.pad %arg0 low[0, 1, 0, 0] high[0, 0, 0, 0]
// CHECK:       tensor.yield %c17_i8
// CHECK:       linalg.conv_2d_nhwc_fhwc_q {{.*}} %c17_i32, %c9_i32
func.func @quantized_convolution(%a0: tensor<1x2x2x1xi8>, %a1: tensor<2x2x2x1xi8>, %a2: tensor<2xi32>) -> (tensor<1x2x1x2xi32>) {
  %k3 = "tosa.const"() <{values = dense<17> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv2d %a0, %a1, %a2, %k3, %k4 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<2x2x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x1x2xi32>)
  return %r0 : tensor<1x2x1x2xi32>
}

// CHECK-LABEL: @depthwise
// CHECK:       linalg.depthwise_conv_2d_nhwc_hwcm {{.*}} -> tensor<?x1x1x3x2xf32>
// CHECK:       tensor.collapse_shape
// CHECK:       arith.addf
func.func @depthwise(%a0: tensor<?x2x2x3xf32>, %a1: tensor<2x2x3x2xf32>, %a2: tensor<6xf32>) -> (tensor<?x1x1x6xf32>) {
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.depthwise_conv2d %a0, %a1, %a2, %k3, %k4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x2x2x3xf32>, tensor<2x2x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<?x1x1x6xf32>)
  return %r0 : tensor<?x1x1x6xf32>
}

// CHECK-LABEL: @mean
// CHECK:       linalg.pooling_nhwc_sum {dilations = dense<1> : vector<2xi64>
// CHECK:       arith.minsi
// CHECK:       arith.divf
func.func @mean(%a0: tensor<1x2x2x1xf32>) -> (tensor<1x2x1x1xf32>) {
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.avg_pool2d %a0, %k1, %k2 {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x2x1x1xf32>)
  return %r0 : tensor<1x2x1x1xf32>
}

// bf16 is summed in f32.
// CHECK-LABEL: @wide_sum
// CHECK:       linalg.reduce {{.*}} outs(%{{.*}} : tensor<3xf32>) dimensions = [1]
// CHECK:       arith.truncf
// CHECK:       tensor.expand_shape
func.func @wide_sum(%a0: tensor<3x4xbf16>) -> (tensor<3x1xbf16>) {
  %r0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<3x4xbf16>) -> (tensor<3x1xbf16>)
  return %r0 : tensor<3x1xbf16>
}

// What both shapes have in common is kept.
// CHECK-LABEL: @reshape
// CHECK:       tensor.collapse_shape {{.*}} into tensor<2x12xf32>
// CHECK:       tensor.expand_shape {{.*}} into tensor<2x4x3xf32>
func.func @reshape(%a0: tensor<2x1x3x4xf32>) -> (tensor<2x4x3xf32>) {
  %k1 = tosa.const_shape {values = dense<[2,4,3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.reshape %a0, %k1 : (tensor<2x1x3x4xf32>, !tosa.shape<3>) -> (tensor<2x4x3xf32>)
  return %r0 : tensor<2x4x3xf32>
}

// CHECK-LABEL: @slice_to_the_end
// CHECK-NOT:   tosa.const_shape
// CHECK:       %[[SIZE:.*]] = arith.subi
// CHECK:       tensor.extract_slice %arg0[1] [%[[SIZE]]] [1]
func.func @slice_to_the_end(%a0: tensor<?xi32>) -> (tensor<?xi32>) {
  %k1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %k2 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r0 = tosa.slice %a0, %k1, %k2 : (tensor<?xi32>, !tosa.shape<1>, !tosa.shape<1>) -> (tensor<?xi32>)
  return %r0 : tensor<?xi32>
}

// CHECK-LABEL: @scatter
// CHECK:       scf.for
// CHECK:       scf.for
// CHECK:       tensor.extract_slice %arg2
// CHECK:       tensor.insert_slice
func.func @scatter(%a0: tensor<2x6x4xf32>, %a1: tensor<2x3xi32>, %a2: tensor<2x3x4xf32>) -> (tensor<2x6x4xf32>) {
  %r0 = tosa.scatter %a0, %a1, %a2 : (tensor<2x6x4xf32>, tensor<2x3xi32>, tensor<2x3x4xf32>) -> (tensor<2x6x4xf32>)
  return %r0 : tensor<2x6x4xf32>
}

// CHECK-LABEL: @loop
// CHECK:       scf.while
// CHECK:       %[[MORE:.*]] = tensor.extract %{{.*}}[] : tensor<i1>
// CHECK:       scf.condition(%[[MORE]])
// CHECK:       arith.xori
func.func @loop(%x: tensor<i1>) -> tensor<i1> {
  %r = tosa.while_loop (%y = %x) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %y : tensor<i1>
  } do {
  ^bb0(%y: tensor<i1>):
    %not = tosa.logical_not %y : (tensor<i1>) -> tensor<i1>
    tosa.yield %not : tensor<i1>
  }
  return %r : tensor<i1>
}
