// RUN: pyopt %s --transform-interpreter --cse --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @partial_tiles
// CHECK: scf.for %[[J:.+]] = %c0 to %c8 step %c2
// CHECK:   scf.for %[[I:.+]] = %c0 to %c10 step %c4 iter_args(%[[OUT:.+]] =
// CHECK:     %[[ROWS:.+]] = affine.min affine_map<(d0) -> (-d0 + 10, 4)>(%[[I]])
// CHECK:     tensor.extract_slice %arg0[%[[I]], 0] [%[[ROWS]], 6]
// CHECK:     tensor.extract_slice %arg1[0, %[[J]]] [6, 2]
// CHECK:     %[[PART:.+]] = linalg.matmul {{.*}} -> tensor<?x2xf32>
// CHECK:     tensor.insert_slice %[[PART]] into %[[OUT]][%[[I]], %[[J]]] [%[[ROWS]], 2]
func.func @partial_tiles(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:3 = transform.structured.tile_using_for %op tile_sizes [4, 2] interchange = [1, 0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @width() -> index

// CHECK-LABEL: func @size_from_a_handle
// CHECK: %[[WIDTH:.+]] = call @width()
// CHECK: scf.for %[[I:.+]] = %c0 to %dim step %[[WIDTH]]
// CHECK:   memref.subview %arg0[%[[I]]]
// CHECK:   linalg.generic
// CHECK:     %[[LOCAL:.+]] = linalg.index 0
// CHECK:     %[[COUNT:.+]] = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%[[I]])[%[[LOCAL]]]
// CHECK:     linalg.yield %[[COUNT]]
func.func @size_from_a_handle(%out: memref<?xindex>) {
  %width = call @width() : () -> index
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : memref<?xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %size = transform.structured.match ops{["func.call"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [%size]
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @scalable
// CHECK: %c2_vscale = arith.muli %c2, %vscale
// CHECK: scf.for {{.*}} to %c8 step %c2_vscale
func.func @scalable(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [0, [2]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @forall_by_size
// CHECK: scf.forall (%[[N:.+]]) in (3) shared_outs(%[[OUT:.+]] =
// CHECK:   %[[I:.+]] = affine.apply affine_map<(d0) -> (d0 * 4)>(%[[N]])
// CHECK:   tensor.parallel_insert_slice %{{.+}} into %[[OUT]][%[[I]], 0]
// CHECK: {mapping = [#gpu.block<x>]}
func.func @forall_by_size(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_forall %op tile_sizes [4] (mapping = [#gpu.block<x>])
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @more_threads_than_tiles
// CHECK: scf.forall (%[[N:.+]]) in (7)
// CHECK:   %[[REST:.+]] = affine.min affine_map<(d0) -> (d0 * -2 + 10, 2)>(%[[N]])
// CHECK:   affine.max affine_map<(d0) -> (0, d0)>(%[[REST]])
func.func @more_threads_than_tiles(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [7]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @pad
// CHECK: scf.for
// CHECK:   scf.if
// CHECK:     tensor.generate
// CHECK:   else
// CHECK:     tensor.extract_slice %arg0
// CHECK:     tensor.pad
func.func @pad(%a: tensor<5xf32>, %value: f32) -> tensor<12xf32> {
  %r = tensor.pad %a low[4] high[3] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<5xf32> to tensor<12xf32>
  return %r : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @softmax_rows
// CHECK: scf.for
// CHECK:   linalg.softmax dimension(1) {{.*}} -> tensor<2x?xf32>
func.func @softmax_rows(%a: tensor<6x?xf32>) -> tensor<6x?xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<6x?xf32>) outs(%a : tensor<6x?xf32>) -> tensor<6x?xf32>
  return %r : tensor<6x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @too_many_sizes(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  // expected-note@+1 {{target op}}
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error@+1 {{too many tiles provided, expected at most 3 found 4}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [1, 0, 0, 0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @not_tileable(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  // expected-note@+1 {{target op}}
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error@+1 {{only ops implementing TilingInterface are supported}}
    %tiled:2 = transform.structured.tile_using_for %op tile_sizes [1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A loop for each size, and a handle for each loop.

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error@+1 {{expected number of loops to tile (2) to match number of `loops` results (1)}}
    %tiled:2 = transform.structured.tile_using_for %root tile_sizes [1, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// An order names each loop once.

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error@+1 {{found duplicate interchange value: 1}}
    %tiled:3 = transform.structured.fuse %root tile_sizes [1, 2] interchange [1, 1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
