// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @shape_of_scalar(%x: f32) {
  // expected-error@+1 {{'shape.shape_of' op operand #0 must be shaped of any type values or , but got 'f32'}}
  %0 = shape.shape_of %x : f32 -> tensor<?xindex>
  return
}

// -----

func.func @integer_extents(%t: tensor<4xf32>) {
  // expected-error@+1 {{'shape.shape_of' op result #0 must be shape or extent tensor, but got 'tensor<1xi32>'}}
  %0 = shape.shape_of %t : tensor<4xf32> -> tensor<1xi32>
  return
}

// -----

func.func @other_rank(%t: tensor<4xf32>) {
  // expected-error@+2 {{'shape.shape_of' op inferred type(s) 'tensor<1xindex>' are incompatible with return type(s) of operation 'tensor<2xindex>'}}
  // expected-error@+1 {{failed to infer returned types}}
  %0 = shape.shape_of %t : tensor<4xf32> -> tensor<2xindex>
  return
}

// -----

func.func @error_is_lost(%v: !shape.value_shape) {
  // expected-error@+1 {{'shape.shape_of' op if at least one of the operands can hold error values then the result must be of type `shape` to propagate them}}
  %0 = shape.shape_of %v : !shape.value_shape -> tensor<?xindex>
  return
}

// -----

func.func @constant_of_other_rank() {
  // expected-error@+2 {{'shape.const_shape' op inferred type(s) 'tensor<2xindex>' are incompatible with return type(s) of operation 'tensor<3xindex>'}}
  // expected-error@+1 {{failed to infer returned types}}
  %0 = shape.const_shape [2, 3] : tensor<3xindex>
  return
}

// -----

func.func @float_extents(%s: tensor<3xindex>) {
  // expected-error@+1 {{'shape.to_extent_tensor' op result #0 must be tensor of index values, but got 'tensor<3xf32>'}}
  %0 = shape.to_extent_tensor %s : tensor<3xindex> -> tensor<3xf32>
  return
}
