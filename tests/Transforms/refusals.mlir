// Other passes that leave an op alone, and say why.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --affine-loop-normalize --scf-parallel-loop-fusion --mem2reg --simplify-depthwise-conv --math-to-polynomials --linalg-bubble-up-extract-slice --affine-fold-memref-alias-ops --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: affine-loop-normalize: no rewrites
// CHECK: scf-parallel-loop-fusion: no rewrites
// CHECK: mem2reg: no rewrites
// CHECK: simplify-depthwise-conv: no rewrites
// CHECK: math-to-polynomials: no rewrites
// CHECK: linalg-bubble-up-extract-slice: no rewrites
// CHECK: affine-fold-memref-alias-ops: no rewrites

func.func @two_lower_bounds(%m: memref<?xf32>, %v: f32, %n: index) {
  // expected-remark @below {{the loop has several lower bounds, or never ends}}
  affine.for %i = max affine_map<()[n] -> (0, n)>()[%n] to 8 {
    affine.store %v, %m[%i] : memref<?xf32>
  }
  // expected-remark @below {{a counter has several bounds on one side, or never ends}}
  affine.parallel (%i) = (max(1, symbol(%n))) to (8) {
    affine.store %v, %m[%i] : memref<?xf32>
  }
  return
}

func.func @second_loop_needs_the_sum(%m: memref<?xf32>, %v: f32, %lower: index, %upper: index, %step: index) {
  // expected-remark @below {{needs its result}}
  %total = scf.parallel (%i) = (%lower) to (%upper) step (%step) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%x: f32, %y: f32):
      %sum = arith.addf %x, %y : f32
      scf.reduce.return %sum : f32
    }
  }
  scf.parallel (%i) = (%lower) to (%upper) step (%step) {
    memref.store %total, %m[%i] : memref<?xf32>
  }
  return
}

func.func @slot_of_another_type(%x: i32) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  // expected-remark @below {{'llvm.load' takes the slot for one of another type}}
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> f32
  return %r : f32
}

func.func @three_filters_for_each_channel(%a: tensor<1x4x4x2xf32>, %b: tensor<2x2x2x3xf32>, %c: tensor<1x3x3x2x3xf32>) -> tensor<1x3x3x2x3xf32> {
  // expected-remark @below {{the channel multiplier is not 1}}
  %r = linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %b : tensor<1x4x4x2xf32>, tensor<2x2x2x3xf32>) outs(%c : tensor<1x3x3x2x3xf32>) -> tensor<1x3x3x2x3xf32>
  return %r : tensor<1x3x3x2x3xf32>
}

func.func @double_precision(%x: f64) -> f64 {
  // expected-remark @below {{the polynomials have only the digits of f32}}
  %r = math.exp %x : f64
  return %r : f64
}

func.func @fractional_power(%x: f32) -> f32 {
  %power = arith.constant 2.5 : f32
  // expected-remark @below {{the power is not 2 or 3}}
  %r = math.powf %x, %power : f32
  return %r : f32
}

func.func @stride_is_not_a_constant(%a: tensor<9xf32>, %k: tensor<2xf32>, %c: tensor<8xf32>, %n: index) -> tensor<2xf32> {
  %0 = linalg.conv_1d ins(%a, %k : tensor<9xf32>, tensor<2xf32>) outs(%c : tensor<8xf32>) -> tensor<8xf32>
  // expected-remark @below {{the index `d0 + d1` needs a constant, positive stride}}
  %r = tensor.extract_slice %0[0] [2] [%n] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func @two_results(%a: tensor<8xf32>) -> tensor<2xf32> {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a, %a : tensor<8xf32>, tensor<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    %sum = arith.addf %x, %y : f32
    linalg.yield %sum, %x : f32, f32
  } -> (tensor<8xf32>, tensor<8xf32>)
  // expected-remark @below {{the producer has 2 results}}
  %r = tensor.extract_slice %0#0[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func @offset_is_loaded_in_the_loop(%m: memref<64xf32>, %offsets: memref<4xindex>, %v: f32) {
  affine.for %i = 0 to 4 {
    %offset = affine.load %offsets[%i] : memref<4xindex>
    %view = memref.subview %m[%offset] [4] [1] : memref<64xf32> to memref<4xf32, strided<[1], offset: ?>>
    // expected-remark @below {{the view depends on values that an affine map may not take}}
    affine.store %v, %view[%i] : memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

func.func @sizes_would_be_read_in_the_loop(%m: memref<?x?xf32>, %v: f32) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  affine.for %i = 0 to 4 {
    // expected-remark @below {{the sizes of the view's source would not be symbols here}}
    affine.store %v, %flat[%i] : memref<?xf32>
  }
  return
}
