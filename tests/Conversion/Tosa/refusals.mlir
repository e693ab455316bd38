// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --verify-diagnostics --lower-tosa

func.func @main(%a0: tensor<*xf32>) -> (tensor<*xf32>) {
  // expected-error @below {{cannot be lowered: an operand has no rank}}
  %r0 = tosa.abs %a0 : (tensor<*xf32>) -> (tensor<*xf32>)
  return %r0 : tensor<*xf32>
}

// -----

func.func @main(%a0: tensor<1x2x3xf32>, %a1: tensor<1x3x2xf32>) -> (tensor<1x2x5xf32>) {
  %k2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{cannot be lowered: its operands give a result of shape [1, 2, 2]}}
  %r0 = tosa.matmul %a0, %a1, %k2, %k3 : (tensor<1x2x3xf32>, tensor<1x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x2x5xf32>)
  return %r0 : tensor<1x2x5xf32>
}

// -----

func.func @main(%a0: tensor<1x2x3xf32>, %a1: tensor<1x4x2xf32>) -> (tensor<1x2x2xf32>) {
  %k2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{cannot be lowered: its operands disagree on the length of the sums}}
  %r0 = tosa.matmul %a0, %a1, %k2, %k3 : (tensor<1x2x3xf32>, tensor<1x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x2x2xf32>)
  return %r0 : tensor<1x2x2xf32>
}

// -----

func.func @main(%a0: tensor<1x1x1x2xf32>, %a1: tensor<1x1x1x3xf32>, %a2: tensor<1xf32>) -> (tensor<1x1x1x1xf32>) {
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{cannot be lowered: its operands disagree on the input's channels}}
  %r0 = tosa.conv2d %a0, %a1, %a2, %k3, %k4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xf32>, tensor<1x1x1x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x1x1x1xf32>)
  return %r0 : tensor<1x1x1x1xf32>
}

// -----

func.func @main(%a0: tensor<1x2x3xf32>, %a1: tensor<1x3x2xf32>) -> (tensor<1x2x2xi32>) {
  %k2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{cannot be lowered: its elements are neither all floats nor all signless integers}}
  %r0 = tosa.matmul %a0, %a1, %k2, %k3 : (tensor<1x2x3xf32>, tensor<1x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x2x2xi32>)
  return %r0 : tensor<1x2x2xi32>
}

// -----

func.func @main(%a0: tensor<2xi32>) -> (tensor<2xi32>) {
  // expected-error @below {{cannot be lowered: it has no meaning on 'i32'}}
  %r0 = tosa.exp %a0 : (tensor<2xi32>) -> (tensor<2xi32>)
  return %r0 : tensor<2xi32>
}

// -----

func.func @main(%a0: tensor<2x!quant.uniform<i8:f32,0.5>>) -> (tensor<2x!quant.uniform<i8:f32,0.5>>) {
  // expected-error @below {{cannot be lowered: there is no arithmetic on '!quant.uniform}}
  %r0 = tosa.abs %a0 : (tensor<2x!quant.uniform<i8:f32,0.5>>) -> (tensor<2x!quant.uniform<i8:f32,0.5>>)
  return %r0 : tensor<2x!quant.uniform<i8:f32,0.5>>
}

// -----

func.func @main(%a0: tensor<2xi64>, %a1: tensor<2xi64>) -> (tensor<2xi64>) {
  %k2 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @below {{cannot be lowered: only a product of 32 bits can be shifted}}
  %r0 = tosa.mul %a0, %a1, %k2 : (tensor<2xi64>, tensor<2xi64>, tensor<1xi8>) -> (tensor<2xi64>)
  return %r0 : tensor<2xi64>
}

// -----

func.func @main(%a0: tensor<2xi8>) -> (tensor<1xi8>) {
  // expected-error @below {{cannot be lowered: it has a meaning on booleans alone}}
  %r0 = tosa.reduce_any %a0 {axis = 0 : i32} : (tensor<2xi8>) -> (tensor<1xi8>)
  return %r0 : tensor<1xi8>
}

// -----

func.func @main(%a0: tensor<2xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> (tensor<2xi64>) {
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k4 = "tosa.const"() <{values = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
  // expected-error @below {{cannot be lowered: its result has more than 32 bits}}
  %r0 = tosa.rescale %a0, %a1, %a2, %k3, %k4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi64>) -> (tensor<2xi64>)
  return %r0 : tensor<2xi64>
}

// -----

func.func @main(%a0: tensor<2xi32>, %a1: tensor<1xi32>, %a2: tensor<1xi8>) -> (tensor<2xi8>) {
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @below {{cannot be lowered: an unsigned number must have fewer than 32 bits}}
  %r0 = tosa.rescale %a0, %a1, %a2, %k3, %k4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<2xi8>)
  return %r0 : tensor<2xi8>
}

// -----

func.func @main(%a0: tensor<2xi8>, %a1: tensor<256xi8>) -> (tensor<2xi32>) {
  // expected-error @below {{cannot be lowered: a table takes i8 to i8, or i16 to i32}}
  %r0 = tosa.table %a0, %a1 : (tensor<2xi8>, tensor<256xi8>) -> (tensor<2xi32>)
  return %r0 : tensor<2xi32>
}

// -----

func.func @main(%a0: tensor<2xi8>, %a1: tensor<100xi8>) -> (tensor<2xi8>) {
  // expected-error @below {{cannot be lowered: its operands disagree on the table's size}}
  %r0 = tosa.table %a0, %a1 : (tensor<2xi8>, tensor<100xi8>) -> (tensor<2xi8>)
  return %r0 : tensor<2xi8>
}

// -----

func.func @main(%a0: tensor<1x2x2x1xi8>) -> (tensor<1x2x2x1xi32>) {
  %k1 = tosa.const_shape {values = dense<[1,1,1,1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{cannot be lowered: only interpolation of integers can change their type}}
  %r0 = tosa.resize %a0, %k1, %k2, %k3 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x2x2x1xi32>)
  return %r0 : tensor<1x2x2x1xi32>
}

// -----

func.func @main(%a0: tensor<2xf32>) -> (tensor<?xf32>) {
  %k1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{cannot be lowered: one of its multiples is not known}}
  %r0 = tosa.tile %a0, %k1 : (tensor<2xf32>, !tosa.shape<1>) -> (tensor<?xf32>)
  return %r0 : tensor<?xf32>
}

// -----

func.func @main(%a0: tensor<2xf32>, %a2: tensor<1xf32>) -> (tensor<?xf32>) {
  %k1 = tosa.const_shape {values = dense<[-1,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{cannot be lowered: one of its widths is not known}}
  %r0 = tosa.pad %a0, %k1, %a2 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> (tensor<?xf32>)
  return %r0 : tensor<?xf32>
}

// -----

func.func @main(%a0: tensor<4xf32>) -> (tensor<2xf32>) {
  %k1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %k2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{cannot be lowered: it reaches outside its input}}
  %r0 = tosa.slice %a0, %k1, %k2 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> (tensor<2xf32>)
  return %r0 : tensor<2xf32>
}

// -----

func.func @main(%a0: tensor<1x1x1x1xf32>, %a1: tensor<1x?x1x1xf32>, %a2: tensor<1xf32>) -> (tensor<1x?x1x1xf32>) {
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @below {{cannot be lowered: the size of its window is not known}}
  %r0 = tosa.transpose_conv2d %a0, %a1, %a2, %k3, %k4 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x1xf32>, tensor<1x?x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x?x1x1xf32>)
  return %r0 : tensor<1x?x1x1xf32>
}
