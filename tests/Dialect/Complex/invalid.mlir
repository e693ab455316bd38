// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @one_part() {
  // expected-error@+1 {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @parts_of_other_type() {
  // expected-error@+1 {{'complex.constant' op requires attribute's element types ('f64', 'f64') to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @integer_parts(%z: complex<i32>) {
  // expected-error@+1 {{'complex.add' op operand #0 must be complex type with floating-point elements, but got 'complex<i32>'}}
  %0 = complex.add %z, %z : complex<i32>
  return
}

// -----

func.func @part_of_other_type(%z: complex<f32>) {
  // expected-error@+1 {{'complex.re' op failed to verify that complex element type matches result type}}
  %0 = "complex.re"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @f(%z: complex<f32>, %n: i32) {
  // expected-error @+1 {{casting bitwidths do not match}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @f(%z: complex<f32>, %n: i32) {
  // expected-error @+1 {{requires that either input or output has a complex type}}
  %0 = complex.bitcast %n : i32 to f32
  return
}

// -----

func.func @f(%z: complex<f32>, %n: i32) {
  // expected-error @+1 {{result must be int/float/complex}}
  %0 = complex.bitcast %z : complex<f32> to index
  return
}
