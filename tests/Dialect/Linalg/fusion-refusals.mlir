// A producer stays apart unless the fused op would run the same iterations.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --linalg-fuse-elementwise-ops --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK: linalg-fuse-elementwise-ops: no rewrites

func.func @producer_writes_a_diagonal(%a: tensor<4xf32>, %c: tensor<4x4xf32>, %d: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<4x4xf32>
  // expected-remark @below {{the producer's output map is not a permutation}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<4x4xf32>) outs(%d : tensor<4x4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @only_the_producer_has_the_length(%a: tensor<?xf32>, %c: tensor<?x?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?xf32>) outs(%c : tensor<?x?xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<?x?xf32>
  // expected-remark @below {{only the producer's result gives the size of one of the consumer's loops}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%0 : tensor<?x?xf32>) outs(%d : tensor<?xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @second_output_is_a_sum(%a: tensor<4xf32>, %c: tensor<4xf32>, %sum: tensor<f32>) -> tensor<4xf32> {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%c, %sum : tensor<4xf32>, tensor<f32>) {
  ^bb0(%x: f32, %old: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    %z = arith.addf %y, %old : f32
    linalg.yield %z, %y : f32, f32
  } -> (tensor<4xf32>, tensor<f32>)
  // expected-remark @below {{the producer accumulates into one of its outputs}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%0#0 : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @consumer_may_be_empty(%a: tensor<4xi1>, %d: tensor<?x4xi1>) -> tensor<?x4xi1> {
  %e = tensor.empty() : tensor<4xi1>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi1>) outs(%e : tensor<4xi1>) {
  ^bb0(%x: i1, %out: i1):
    cf.assert %x, "false"
    linalg.yield %x : i1
  } -> tensor<4xi1>
  // expected-remark @below {{the consumer's body might never run, which would drop the producer's asserts}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<4xi1>) outs(%d : tensor<?x4xi1>) {
  ^bb0(%x: i1, %out: i1):
    %y = arith.xori %x, %out : i1
    linalg.yield %y : i1
  } -> tensor<?x4xi1>
  return %r : tensor<?x4xi1>
}

func.func @constant_counts_the_terms(%d: tensor<f32>) -> tensor<f32> {
  %ones = arith.constant dense<1.0> : tensor<8xf32>
  // expected-remark @below {{the constant gives the size of a loop}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%ones : tensor<8xf32>) outs(%d : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @constant_is_negated() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  // expected-remark @below {{the op does more than move its input's elements}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%e : tensor<2xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
