// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{missing right operand of binary operator}}
#map = affine_map<(i) -> (i mod)>

// -----

// expected-error @+1 {{missing left operand of binary operator}}
#map = affine_map<(i) -> (* 2)>

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
#set = affine_set<(i) : (i > 3)>

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
!type = tensor<3x4f16>

// -----

// expected-error @+1 {{expected a 64-bit signed integer or '?'}}
!type = memref<3xf16, strided<[n]>>

// -----

// expected-error @+1 {{invalid memref element type}}
!type = memref<3x!my.type>

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
#place = loc(callsite("f" "g"))

// -----

// expected-error @+2 {{unexpected decimal integer literal for a floating point value}}
// expected-note @+1 {{add a trailing dot to make the literal a float}}
#number = 3 : f16

// -----

func.func @float_as_integer() {
  // expected-error @+2 {{floating point value not valid for specified type}}
  %0 = arith.constant 0.5 : i8
  return
}

// -----

func.func @type_on_a_later_line(%a: i8) {
  %0 = tensor.generate {
    tensor.yield %a : i8
    // expected-error @+1 {{invalid kind of type specified: expected builtin.tensor, but found 'i8'}}
  } : i8
  return
}

// -----

// Of several bad calls, that in the last function is reported.
func.func @first() {
  call @missing() : () -> ()
  return
}
func.func @second() {
  // expected-error @+1 {{'absent' does not reference a valid function}}
  call @absent() : () -> ()
  return
}

// -----

func.func @cast_changes_encoding(%a: tensor<2xi8, "sparse">) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = arith.extui %a : tensor<2xi8, "sparse"> to tensor<2xi16>
  return
}

// -----

func.func @too_few_inputs(%a: memref<2xf32>) {
  // expected-error @+3 {{ods-gen generated region expects 3 args, got 2}}
  // expected-error @+2 {{unable to parse elemwise op}}
  linalg.elementwise kind=#linalg.elementwise_kind<mul> ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  return
}
