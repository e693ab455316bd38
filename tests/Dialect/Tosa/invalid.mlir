// RUN: pyopt %s --split-input-file --verify-diagnostics
// REQUIRES: pyopt

func.func @empty(%x: tensor<0xf32>) -> tensor<0xf32> {
  // expected-error@+1 {{must be tosa-conformant tensor of number values}}
  %0 = tosa.abs %x : (tensor<0xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

// -----

func.func @ranks(%x: tensor<2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error@+1 {{operands and results don't have matching ranks}}
  %0 = tosa.add %x, %y : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @sizes(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error@+1 {{operands don't have broadcast-compatible shapes}}
  %0 = tosa.add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

func.func @elements(%x: tensor<2xf32>, %y: tensor<2xi32>) -> tensor<2xf32> {
  // expected-error@+1 {{requires the same element type for all operands and results}}
  %0 = tosa.sub %x, %y : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @result(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error@+1 {{expected a result of shape [3, 2], got [2, 3]}}
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @permutation(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error@+1 {{expected valid permutation indices}}
  %0 = tosa.transpose %x {perms = array<i32: 1, 1>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @mode(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error@+1 {{invalid nan_mode value: QUIET}}
  %0 = tosa.maximum %x, %x {nan_mode = QUIET} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @bounds(%x: tensor<2xi8>) -> tensor<2xi8> {
  // expected-error@+1 {{expected min_val <= max_val}}
  %0 = tosa.clamp %x {min_val = 3 : i8, max_val = 2 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

func.func @shifted_floats(%x: tensor<2xf32>) -> tensor<2xf32> {
  %s = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error@+1 {{require shift to be 0 for float type}}
  %0 = tosa.mul %x, %x, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @narrowed(%x: tensor<2xi32>, %s: tensor<1xi8>) -> tensor<2xi8> {
  // expected-error@+1 {{invalid data type size for operands or result}}
  %0 = tosa.mul %x, %x, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

func.func @zero_point(%x: tensor<2xi32>) -> tensor<2xi32> {
  %z = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error@+1 {{input zero point must be zero for non-int8 integer types}}
  %0 = tosa.negate %x, %z, %z : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @axis(%x: tensor<2xf32>) -> tensor<1xf32> {
  // expected-error@+1 {{specified axis is outside the rank of the tensor}}
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

func.func @count(%x: tensor<6xf32>) -> tensor<2x2xf32> {
  %s = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@+1 {{cannot reshape 6 elements into 4}}
  %0 = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @two_unknowns(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  %s = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@+1 {{expected at most one target dimension to be -1}}
  %0 = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @late_shape(%x: tensor<6xf32>, %s: !tosa.shape<1>) -> tensor<6xf32> {
  // expected-error@+1 {{shape operand is not compile time resolvable}}
  %0 = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

func.func @widths(%x: tensor<2xf32>, %z: tensor<1xf32>) -> tensor<3xf32> {
  %s = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error@+1 {{expected padding to have 2 values, got 1}}
  %0 = tosa.pad %x, %s, %z : (tensor<2xf32>, !tosa.shape<1>, tensor<1xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

func.func @ragged(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) -> tensor<4x3xf32> {
  // expected-error@+1 {{requires one size for axis 1, got 3 and 4}}
  %0 = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// -----

func.func @rows(%x: tensor<1x2x1xf32>, %i: tensor<1x3xi32>, %y: tensor<1x3x1xf32>) -> tensor<1x2x1xf32> {
  // expected-error@+1 {{requires dimensions K >= W, got K=2 and W=3}}
  %0 = tosa.scatter %x, %i, %y : (tensor<1x2x1xf32>, tensor<1x3xi32>, tensor<1x3x1xf32>) -> tensor<1x2x1xf32>
  return %0 : tensor<1x2x1xf32>
}

// -----

func.func @stride(%x: tensor<1x4x4x1xf32>, %w: tensor<2x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x1x3x2xf32> {
  // expected-error@+1 {{wholly divisible by the step, got 2 / 3}}
  %0 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 3, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3x2xf32>
  return %0 : tensor<1x1x3x2xf32>
}

// -----

func.func @no_stride(%x: tensor<1x4x4x1xf32>, %w: tensor<2x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x3x3x2xf32> {
  // expected-error@+1 {{expect all stride values to be >= 1, got 0, 1}}
  %0 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 0, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// -----

func.func @accumulator(%x: tensor<1x4x4x1xf32>, %w: tensor<2x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x3x3x2xf32> {
  // expected-error@+1 {{accumulator type for f32 tensor is not f32}}
  %0 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f16, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// -----

func.func @bias(%b: tensor<3xf32>, %x: tensor<1x4x4x1xf32>, %w: tensor<2x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x3x3x2xf32> {
  // expected-error@+1 {{bias channels expected to be equal to output channels (2) or 1, got 3}}
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<2x2x2x1xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// -----

func.func @padding(%x: tensor<1x4x4x1xf32>) -> tensor<1x5x3x1xf32> {
  // expected-error@+1 {{expected the padding to be less than the size of the kernel}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x5x3x1xf32>
  return %0 : tensor<1x5x3x1xf32>
}

// -----

func.func @channels(%x: tensor<3xi8>, %m: tensor<2xi32>, %s: tensor<2xi8>, %z: tensor<1xi8>) -> tensor<3xi8> {
  // expected-error@+1 {{requires one size for multiplier and shift, got 2 and 3}}
  %0 = tosa.rescale %x, %m, %s, %z, %z {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<3xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %0 : tensor<3xi8>
}

// -----

func.func @yielded(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error@+1 {{require compatible types for the results, got 'tensor<2xf32>' and 'tensor<3xf32>'}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<3xf32> {
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @shape_defined_later(%x: tensor<2xf32>) {
  %0 = tosa.reshape %x, %s : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  // expected-error@+1 {{requires attribute 'values'}}
  %s = "tosa.const_shape"() : () -> !tosa.shape<1>
  return
}
