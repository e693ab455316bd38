// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @floats_to_integer_op(%f: f32) {
  // expected-error@+1 {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %f, %f : f32
  return
}

// -----

func.func @signed_operands(%s: si32) {
  // expected-error@+1 {{'arith.muli' op operand #0 must be signless-integer-like, but got 'si32'}}
  %0 = arith.muli %s, %s : si32
  return
}

// -----

func.func @mixed_widths(%a: f32, %b: f64) {
  // expected-error@+1 {{'arith.addf' op requires the same type for all operands and results}}
  %0 = "arith.addf"(%a, %b) : (f32, f64) -> f32
  return
}

// -----

func.func @missing_operand(%i: i32) {
  // expected-error@+1 {{expected ','}}
  %0 = arith.subi %i : i32
  return
}

// -----

func.func @flag_of_another_op(%i: i32) {
  // expected-error@+1 {{expected ':'}}
  %0 = arith.addi %i, %i exact : i32
  return
}

// -----

func.func @extension_that_narrows(%i: i32) {
  // expected-error@+1 {{'arith.extui' op operand type 'i32' and result type 'i16' are cast incompatible}}
  %0 = arith.extui %i : i32 to i16
  return
}

// -----

func.func @extension_of_index(%n: index) {
  // expected-error@+1 {{'arith.extsi' op operand #0 must be signless-fixed-width-integer-like, but got 'index'}}
  %0 = arith.extsi %n : index to i128
  return
}

// -----

func.func @truncation_to_same_width(%h: f16) {
  // expected-error@+1 {{'arith.truncf' op operand type 'f16' and result type 'bf16' are cast incompatible}}
  %0 = arith.truncf %h : f16 to bf16
  return
}

// -----

func.func @index_cast_without_index(%i: i32) {
  // expected-error@+1 {{'arith.index_cast' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.index_cast %i : i32 to i64
  return
}

// -----

func.func @bitcast_to_other_width(%f: f32) {
  // expected-error@+1 {{'arith.bitcast' op operand type 'f32' and result type 'i64' are cast incompatible}}
  %0 = arith.bitcast %f : f32 to i64
  return
}

// -----

func.func @cast_to_other_shape(%t: tensor<?xi8>) {
  // expected-error@+1 {{'arith.sitofp' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.sitofp %t : tensor<?xi8> to tensor<4xf32>
  return
}

// -----

func.func @cast_to_scalable(%v: vector<4xi8>) {
  // expected-error@+1 {{'arith.sitofp' op requires the same shape for all operands and results}}
  %0 = arith.sitofp %v : vector<4xi8> to vector<[4]xf32>
  return
}

// -----

func.func @float_predicate(%i: i32) {
  // expected-error@+1 {{custom op 'arith.cmpi' expected string or keyword containing one of the following enum values for attribute 'predicate' [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]}}
  %0 = arith.cmpi oeq, %i, %i : i32
  return
}

// -----

func.func @comparison_of_floats(%f: f32) {
  // expected-error@+1 {{custom op 'arith.cmpi' 'lhs' must be signless-integer-like, but got 'f32'}}
  %0 = arith.cmpi eq, %f, %f : f32
  return
}

// -----

func.func @wide_comparison_result(%t: tensor<2xi8>) {
  // expected-error@+1 {{'arith.cmpi' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpi"(%t, %t) <{predicate = 0}> : (tensor<2xi8>, tensor<2xi8>) -> i1
  return
}

// -----

func.func @mask_of_other_shape(%c: tensor<2xi1>, %t: tensor<3xf32>) {
  // expected-error@+1 {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %t, %t : tensor<2xi1>, tensor<3xf32>
  return
}

// -----

func.func @unsigned_constant() {
  // expected-error@+1 {{'arith.constant' op integer return type must be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @string_constant() {
  // expected-error@+1 {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %0 = arith.constant "one" : i32
  return
}

// -----

func.func @untyped_constant() {
  // expected-error@+1 {{custom op 'arith.constant' invalid kind of attribute specified}}
  %0 = arith.constant [1]
  return
}

// -----

func.func @scalable_constant() {
  // expected-error@+1 {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: f32, %h: f16, %s: f8E8M0FNU) {
  // expected-error @+1 {{operand types 'f32', 'f8E8M0FNU' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %a, %s : f32, f8E8M0FNU to f16
  return
}
