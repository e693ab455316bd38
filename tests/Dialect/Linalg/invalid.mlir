// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i + s)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0) -> (d0 * 2, d0 * 2))}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (2 * i)>, affine_map<(i) -> (2 * i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<5xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{dimension #0 to be greater than or equal to 7, but found 5}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (2 * i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<5xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected as many non-induction variable region arguments}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected type of bb argument #1 ('i32') to match element or self type}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: i32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+4 {{expected number of yield values (0) to match the number of inits}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xi32>) {
  // expected-error @+4 {{type of yield operand 1 ('f32') doesn't match the element type}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xi32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+4 {{expected dim (1) to be lower than the number of loops (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %i = linalg.index 0 : index
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+2 {{ods-gen generated region expects 3 args, got 2}}
  linalg.add ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%a, %a : memref<4xi1>, memref<4xi1>) outs(%a : memref<4xi1>)
  return
}

// -----

func.func @f(%a: memref<4xi8>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%a : memref<4xi8>) outs(%a : memref<4xi8>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xi8>) {
  // expected-error @+1 {{expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i8'}}
  linalg.mul ins(%a, %b : memref<4xf32>, memref<4xi8>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%s: f64, %a: memref<4xf32>) {
  // expected-error @+1 {{expected fill value type ('f64') to match output element type ('f32')}}
  linalg.fill ins(%s : f64) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?x?xf32>) {
  // expected-error @+2 {{attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf
      {strides = dense<1> : tensor<2xi64>}
      ins(%a, %a : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a : memref<?x?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?x?xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>}
      ins(%a, %a : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%a : memref<?x?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result}}
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested.}}
  linalg.batch_reduce_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (b, m)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract
      indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @+1 {{dim(result, 0) = 2 doesn't match dim(input, permutation[0]) = 3}}
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<2x3xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 4, init: 3}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<2x3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{expected shape of input (4) to match shape of output (5)}}
  linalg.map {math.exp} ins(%a : memref<4xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @f(%a: memref<2x3xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{init dimensions [4] doesn't match input dimensions after reduction [2]}}
  linalg.reduce {arith.addf} ins(%a : memref<2x3xf32>) outs(%b : memref<4xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<2x3xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  linalg.softmax dimension(2) ins(%a : memref<2x3xf32>) outs(%a : memref<2x3xf32>)
  return
}

// -----

func.func @f(%a: tensor<9xf32>, %b: tensor<3x3xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<9xf32> -> tensor<3x3xf32>
  return
}

// -----

func.func @f(%a: tensor<9xf32>, %b: tensor<3x3xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %r = linalg.pack %a inner_dims_pos = [1] inner_tiles = [3] into %b : tensor<9xf32> -> tensor<3x3xf32>
  return
}

// -----

func.func @f(%a: tensor<9xf32>, %b: tensor<4x3xf32>) {
  // expected-error @+1 {{expected 'tensor<3x3xf32>' for the packed domain value, got 'tensor<4x3xf32>'}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<9xf32> -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%a: tensor<9xf32>, %b: tensor<5x2xf32>) {
  // expected-error @+1 {{Only full tiles are supported when padding_value is not set}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<9xf32> -> tensor<5x2xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2xi32>) {
  // expected-error @+1 {{type of yield operand 1 ('f32') doesn't match the element type}}
  linalg.transpose ins(%a : memref<2xf32>) outs(%b : memref<2xi32>) permutation = [0]
  return
}

// -----

func.func @f(%w: tensor<8x3x3x2xf32>, %v: tensor<4x4x2x8xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_2_5) ins(%w : tensor<8x3x3x2xf32>) outs(%v : tensor<4x4x2x8xf32>) -> tensor<4x4x2x8xf32>
  return
}

// -----

func.func @f(%x: tensor<1x6x8x2xf32>, %t: tensor<4x4x2x3x1x2xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<1x6x8x2xf32>) outs(%t : tensor<4x4x2x3x1x2xf32>) -> tensor<4x4x2x3x1x2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x4x2x3x1x2xf32>, %y: tensor<1x4x6x2xf32>) {
  // expected-error @+1 {{expect input height equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%t : tensor<4x4x2x3x1x2xf32>) outs(%y : tensor<1x4x6x2xf32>) -> tensor<1x4x6x2xf32>
  return
}
