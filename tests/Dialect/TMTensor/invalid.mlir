// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4xf32>) {
  // expected-error@+1 {{dimension must be within [0, 1)}}
  %r = tm_tensor.sort dimension(1) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@+1 {{expected the region to yield one 'i1'}}
  %r = tm_tensor.sort dimension(0) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@+1 {{expected the region to take (f32, f32, f32, f32)}}
  %r:2 = tm_tensor.sort dimension(0) outs(%x, %x : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>, tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@+1 {{expected 2 `outs` operands}}
  %r = tm_tensor.scan dimension(0) inclusive(true) ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<2x4xf32>, %y: tensor<4xf32>) {
  // expected-error@+1 {{expected operand #2 to have size 2 in dimension 0}}
  %r:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<2x4xf32>) outs(%x, %y : tensor<2x4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<2x4xf32>, tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@+1 {{indices types to be int32}}
  %r:2 = tm_tensor.topk dimension(0) ins(%x : tensor<4xf32>) outs(%x, %x : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>, tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<2x4xf32>) {
  // expected-error@+1 {{expected 3 or 4 `ins` operands}}
  %r = tm_tensor.attention ins(%x : tensor<2x4xf32>) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@+1 {{expected operand #0 to have rank 2}}
  %r = tm_tensor.attention ins(%x, %x, %x : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<2x4xf32>, %m: tensor<2x2xi8>) {
  // expected-error@+1 {{expected operand #3 to hold floats}}
  %r = tm_tensor.attention ins(%x, %x, %x, %m : tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x2xi8>) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%u: tensor<4xf64>, %i: tensor<4x1xi32>, %o: tensor<4xf32>) {
  // expected-error@+1 {{element types to be identical}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%u, %i : tensor<4xf64>, tensor<4x1xi32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%u: tensor<4xf32>, %i: tensor<4xi32>, %o: tensor<4xf32>) {
  // expected-error@+1 {{expected indices to be of rank 2}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%u, %i : tensor<4xf32>, tensor<4xi32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%u: tensor<4xf32>, %i: tensor<4x1xi32>, %o: tensor<4xf32>) {
  // expected-error@+1 {{invalid number of dimension map entries}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0, 1>} unique_indices(false) ins(%u, %i : tensor<4xf32>, tensor<4x1xi32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%u: tensor<4xf32>, %i: tensor<4x1xi32>, %o: tensor<4xf32>) {
  // expected-error@+1 {{dimension map is invalid}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 1>} unique_indices(false) ins(%u, %i : tensor<4xf32>, tensor<4x1xi32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%u: tensor<f32>, %i: tensor<4x1xi32>, %o: tensor<4xf32>) {
  // expected-error@+1 {{to have a rank from 1 to 2}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%u, %i : tensor<f32>, tensor<4x1xi32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%u: tensor<4xf32>, %i: tensor<4x1xi32>, %o: tensor<2x4xf32>) {
  // expected-error@+1 {{does not cover rank of original value}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%u, %i : tensor<4xf32>, tensor<4x1xi32>) outs(%o : tensor<2x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%u: tensor<4x5xf32>, %i: tensor<4x1xi32>, %o: tensor<4xf32>) {
  // expected-error@+1 {{exceeds original value at dim#0}}
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false) ins(%u, %i : tensor<4x5xf32>, tensor<4x1xi32>) outs(%o : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}
