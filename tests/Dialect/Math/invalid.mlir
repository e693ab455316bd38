// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @integer_logarithm(%i: i32) {
  // expected-error@+1 {{'math.log' op operand #0 must be floating-point-like, but got 'i32'}}
  %0 = math.log %i : i32
  return
}

// -----

func.func @float_bit_count(%f: f32) {
  // expected-error@+1 {{'math.ctpop' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = math.ctpop %f : f32
  return
}

// -----

func.func @classified_integer(%i: i32) {
  // expected-error@+1 {{custom op 'math.isinf' 'operand' must be floating-point-like, but got 'i32'}}
  %0 = math.isinf %i : i32
  return
}

// -----

func.func @exponent_of_other_shape(%v: vector<2xf32>, %i: i32) {
  // expected-error@+1 {{'math.fpowi' op requires the same shape for all operands and results}}
  %0 = math.fpowi %v, %i : vector<2xf32>, i32
  return
}
