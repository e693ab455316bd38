// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --mlir-print-local-scope --linalg-fuse-elementwise-ops \
// RUN:   --check-semantics --explain=fuse_with_producer --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @assert_is_broadcast
// CHECK: linalg.generic
// CHECK: cf.assert
// CHECK-NOT: linalg.generic
func.func @assert_is_broadcast(%a: tensor<6xf32>, %m: memref<f32>, %s: f32) -> tensor<2x6xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %ok = arith.cmpf ord, %x, %x : f32
    cf.assert %ok, "NaN"
    linalg.yield %x : f32
  } -> tensor<6xf32>
  %e = tensor.empty() : tensor<2x6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<6xf32>) outs(%e : tensor<2x6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @assert_would_be_skipped
// CHECK-COUNT-2: linalg.generic
func.func @assert_would_be_skipped(%a: tensor<6xf32>, %m: memref<f32>, %s: f32) -> tensor<3xf32> {
  %d = tensor.empty() : tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %ok = arith.cmpf ord, %x, %x : f32
    cf.assert %ok, "NaN"
    linalg.yield %x : f32
  } -> tensor<6xf32>
  %e = tensor.empty() : tensor<3xf32>
  // expected-remark @below {{fuse_with_producer did not apply: the consumer skips elements}}
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%e : tensor<3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// -----

// CHECK-LABEL: @assert_would_pass_a_store
// CHECK-COUNT-2: linalg.generic
func.func @assert_would_pass_a_store(%a: tensor<6xf32>, %m: memref<f32>, %s: f32) -> tensor<6xf32> {
  %d = tensor.empty() : tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %ok = arith.cmpf ord, %x, %x : f32
    cf.assert %ok, "NaN"
    linalg.yield %x : f32
  } -> tensor<6xf32>
  memref.store %s, %m[] : memref<f32>
  // expected-remark @below {{fuse_with_producer did not apply: the producer's asserts would move past a write}}
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @load_would_be_repeated
// CHECK-COUNT-2: linalg.generic
func.func @load_would_be_repeated(%a: tensor<6xf32>, %m: memref<f32>, %s: f32) -> tensor<2x6xf32> {
  %d = tensor.empty() : tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %l = memref.load %m[] : memref<f32>
    %r = arith.addf %x, %l : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  %e = tensor.empty() : tensor<2x6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: the producer's memory reads would be repeated}}
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<6xf32>) outs(%e : tensor<2x6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// -----

// CHECK-LABEL: @store
// CHECK-COUNT-2: linalg.generic
func.func @store(%a: tensor<6xf32>, %m: memref<f32>, %s: f32) -> tensor<6xf32> {
  %d = tensor.empty() : tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    memref.store %x, %m[] : memref<f32>
    linalg.yield %x : f32
  } -> tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: the producer's body has side effects}}
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// -----

// CHECK-LABEL: @two_users
// CHECK-COUNT-2: linalg.generic
func.func @two_users(%a: tensor<6xf32>, %m: memref<f32>, %s: f32) -> tensor<6xf32> {
  %d = tensor.empty() : tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: no input comes from a linalg.generic}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  // expected-remark @below {{fuse_with_producer did not apply: the producer has 2 users}}
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%d : tensor<6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %r = math.exp %x : f32
    linalg.yield %r : f32
  } -> tensor<6xf32>
  %2 = arith.addf %0, %1 : tensor<6xf32>
  return %2 : tensor<6xf32>
}
