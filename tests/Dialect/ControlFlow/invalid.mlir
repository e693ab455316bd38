// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @assert_on_integer(%x: i32) {
  // expected-error@+1 {{operand #0 must be 1-bit signless integer, but got 'i32'}}
  "cf.assert"(%x) <{msg = "no"}> : (i32) -> ()
  return
}

// -----

func.func @too_few_operands() {
  // expected-error@+1 {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^exit
^exit(%y: i32):
  return
}

// -----

func.func @wrong_operand_type(%c: i1, %x: i32) {
  // expected-error@+1 {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %c, ^exit(%x : i32), ^exit(%c : i1)
^exit(%y: i32):
  return
}

// -----

func.func @one_weight(%c: i1) {
  // expected-error@+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @zero_weights(%c: i1) {
  // expected-error@+1 {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @case_type(%x: i32) {
  // expected-error@+1 {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>,
      case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}

// -----

func.func @case_count(%x: i32) {
  // expected-error@+1 {{number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>,
      case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}
