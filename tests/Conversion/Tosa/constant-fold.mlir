// RUN: pyopt %s --tosa-layerwise-constant-fold | FileCheck %s

// CHECK-LABEL: @reciprocal
// CHECK: dense<[0x7F800000, -2.500000e-01]>
func.func @reciprocal() -> (tensor<2xf32>) {
  %k0 = "tosa.const"() <{values = dense<[0.0,-4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.reciprocal %k0 : (tensor<2xf32>) -> (tensor<2xf32>)
  return %r0 : tensor<2xf32>
}

// CHECK-LABEL: @wrapping_sum
// CHECK: dense<{{.}}[-56], [3]]>
func.func @wrapping_sum() -> (tensor<2x1xi8>) {
  %k0 = "tosa.const"() <{values = dense<[[100,100],[1,2]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %r0 = tosa.reduce_sum %k0 {axis = 1 : i32} : (tensor<2x2xi8>) -> (tensor<2x1xi8>)
  return %r0 : tensor<2x1xi8>
}

// CHECK-LABEL: @transpose
// CHECK: dense<{{.}}[1, 3], [2, 4]]>
func.func @transpose() -> (tensor<2x2xi8>) {
  %k0 = "tosa.const"() <{values = dense<[[1,2],[3,4]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %r0 = tosa.transpose %k0 {perms = array<i32: 1, 0>} : (tensor<2x2xi8>) -> (tensor<2x2xi8>)
  return %r0 : tensor<2x2xi8>
}

// CHECK-LABEL: @floats_stay
// CHECK: tosa.reduce_sum
func.func @floats_stay() -> (tensor<1xf32>) {
  %k0 = "tosa.const"() <{values = dense<[1.0,2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.reduce_sum %k0 {axis = 0 : i32} : (tensor<2xf32>) -> (tensor<1xf32>)
  return %r0 : tensor<1xf32>
}

// CHECK-LABEL: @dynamic_result_stays
// CHECK: tosa.reduce_max
func.func @dynamic_result_stays() -> (tensor<?xi8>) {
  %k0 = "tosa.const"() <{values = dense<[1,2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %r0 = tosa.reduce_max %k0 {axis = 0 : i32} : (tensor<2xi8>) -> (tensor<?xi8>)
  return %r0 : tensor<?xi8>
}

// CHECK-LABEL: @shared_constant_stays
// CHECK: tosa.reciprocal
func.func @shared_constant_stays() -> (tensor<2xf32>, tensor<2xf32>) {
  %k = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r = tosa.reciprocal %k : (tensor<2xf32>) -> tensor<2xf32>
  return %k, %r : tensor<2xf32>, tensor<2xf32>
}
