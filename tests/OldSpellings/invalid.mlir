// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{specified type 'tensor<5xf32>' does not match the inferred type 'tensor<4xf32>'}}
%0 = linalg.init_tensor [4] : tensor<5xf32>

// -----

func @f(%t: tensor<?xf32>) {
  // expected-error @+1 {{expected 'output_shape'}}
  %0 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x?xf32>
  return
}

// -----

func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected the block to start with 1 index arguments}}
  linalg.indexed_generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

// The upgraded op is verified like any other.
func @f(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{'linalg.matmul' op inferred input/output operand #2 has shape's dimension #1 to be 2, but found 3}}
  %0 = linalg.matmul_transpose_b ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{expected 'ins' or 'outs'}}
  linalg.exp(%a, %a) : memref<4xf32>, memref<4xf32>
  return
}

// -----

// expected-error @+1 {{invalid kind of attribute specified}}
%0 = func.constant 1 : i32

// -----

// expected-error @+1 {{opaque elements no longer exist, unless elided}}
%0 = constant opaque<"tf", "0x0102"> : tensor<2xi8>
