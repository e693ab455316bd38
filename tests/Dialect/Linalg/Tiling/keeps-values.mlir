// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter --cse --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @aligned_quotient
// CHECK: %[[START:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 2)>
// CHECK: tensor.extract_slice %arg0[%[[START]]] [2] [1]
func.func @aligned_quotient(%a: tensor<6xf32>, %c: tensor<12xf32>) -> tensor<12xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  return %r : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @unaligned_quotient(%a: tensor<6xf32>, %c: tensor<12xf32>) -> tensor<12xf32> {
  // expected-note@+1 {{target op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  return %r : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error@+1 {{through `d0 floordiv 2` on a slice; compute that index in the body, as --convert-conv2d-to-img2col=index-in-body does}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @reversal(%a: tensor<12xf32>, %c: tensor<12xf32>) -> tensor<12xf32> {
  // expected-note@+1 {{target op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (11 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<12xf32>) outs(%c : tensor<12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  return %r : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error@+1 {{a tile cannot reach its elements through `-d0 + 11`}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// An idle thread would take a slice of -1 elements.
// CHECK-LABEL: func @no_idle_threads
// CHECK: scf.forall (%{{.+}}) in (6)
func.func @no_idle_threads(%a: tensor<23xf32>, %c: tensor<12xf32>) -> tensor<12xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<23xf32>) outs(%c : tensor<12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  return %r : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [9]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @softmax_across_its_dimension(%a: tensor<6x8xf32>) -> tensor<6x8xf32> {
  // expected-note@+1 {{target op}}
  %r = linalg.softmax dimension(1) ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  return %r : tensor<6x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error@+1 {{a softmax needs all of dimension 1 at once}}
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [2, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @fill_stays_outside_a_reduction
// CHECK: %[[INIT:.+]] = linalg.fill
// CHECK: scf.for {{.*}} iter_args(%{{.+}} = %[[INIT]])
// CHECK-NOT: linalg.fill
// CHECK: return
func.func @fill_stays_outside_a_reduction(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:3 = transform.structured.fuse %op tile_sizes [5, 0, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @loop_computes_only_half
// CHECK: %[[SUM:.+]] = linalg.generic
// CHECK: %[[LOOP:.+]] = scf.forall
// CHECK: return %[[LOOP]], %[[SUM]]
func.func @loop_computes_only_half(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<8xf32>
  %r = scf.forall (%n) in (2) shared_outs(%out = %c) -> tensor<8xf32> {
    %i = affine.apply affine_map<(n) -> (n * 2)>(%n)
    %part = tensor.extract_slice %sum[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r, %sum : tensor<8xf32>, tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.structured.fuse_into_containing_op %op into %loop
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @effects_are_not_repeated(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>, %log: memref<f32>) -> (tensor<8xf32>, tensor<8xf32>) {
  // expected-error@+1 {{could not fuse linalg.generic into scf.forall}}
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    memref.store %z, %log[] : memref<f32>
    linalg.yield %z : f32
  } -> tensor<8xf32>
  // expected-note@+1 {{linalg.generic cannot be repeated elsewhere}}
  %r = scf.forall (%n) in (4) shared_outs(%out = %c) -> tensor<8xf32> {
    %i = affine.apply affine_map<(n) -> (n * 2)>(%n)
    %part = tensor.extract_slice %sum[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r, %sum : tensor<8xf32>, tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.structured.fuse_into_containing_op %op into %loop
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
