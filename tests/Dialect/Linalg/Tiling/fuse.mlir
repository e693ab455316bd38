// RUN: pyopt %s --transform-interpreter --cse --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @destination
// CHECK-NOT: linalg.fill
// CHECK: scf.for %[[I:.+]] = {{.*}} iter_args(%[[OUT:.+]] = %arg2)
// CHECK:   %[[SLICE:.+]] = tensor.extract_slice %[[OUT]][%[[I]], 0] [5, 8]
// CHECK:   %[[INIT:.+]] = linalg.fill {{.*}} outs(%[[SLICE]] :
// CHECK:   linalg.matmul {{.*}} outs(%[[INIT]] :
func.func @destination(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.fuse %op tile_sizes [5]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @unpack
// CHECK: scf.forall
// CHECK:   %[[PART:.+]] = linalg.unpack {{.*}} : tensor<2x4xf32> -> tensor<8xf32>
// CHECK:   linalg.sqrt ins(%[[PART]] :
func.func @unpack(%a: tensor<6x4xf32>, %out: tensor<24xf32>) -> tensor<24xf32> {
  %in = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<6x4xf32> -> tensor<24xf32>
  %r = linalg.sqrt ins(%in : tensor<24xf32>) outs(%out : tensor<24xf32>) -> tensor<24xf32>
  return %r : tensor<24xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.sqrt"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.fuse %op tile_sizes [8] {use_forall}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @pack
// CHECK: scf.for
// CHECK:   %[[PART:.+]] = linalg.pack {{.*}} : tensor<?xf32> -> tensor<?x4xf32>
// CHECK:   linalg.sqrt ins(%[[PART]] :
func.func @pack(%a: tensor<28xf32>, %out: tensor<7x4xf32>) -> tensor<7x4xf32> {
  %in = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<28xf32> -> tensor<7x4xf32>
  %r = linalg.sqrt ins(%in : tensor<7x4xf32>) outs(%out : tensor<7x4xf32>) -> tensor<7x4xf32>
  return %r : tensor<7x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.sqrt"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.fuse %op tile_sizes [3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @through_casts_and_slices
// CHECK: scf.for
// CHECK:   linalg.abs
// CHECK:   linalg.sqrt
func.func @through_casts_and_slices(%a: tensor<40xf32>, %n: index, %out: tensor<?xf32>) -> tensor<?xf32> {
  %abs = linalg.abs ins(%a : tensor<40xf32>) outs(%a : tensor<40xf32>) -> tensor<40xf32>
  %vague = tensor.cast %abs : tensor<40xf32> to tensor<?xf32>
  %most = tensor.extract_slice %vague[2] [30] [1] : tensor<?xf32> to tensor<30xf32>
  %again = tensor.cast %most : tensor<30xf32> to tensor<?xf32>
  %in = tensor.extract_slice %again[3] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.sqrt ins(%in : tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.sqrt"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.fuse %op tile_sizes [4] {apply_cleanup}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @through_an_expansion
// CHECK: scf.for
// CHECK:   %[[START:.+]] = affine.linearize_index disjoint
// CHECK:   tensor.extract_slice %arg0[%[[START]]]
// CHECK:   linalg.abs
// CHECK:   tensor.expand_shape
// CHECK:   linalg.sqrt
func.func @through_an_expansion(%a: tensor<?xf32>, %n: index, %out: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %abs = linalg.abs ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %in = tensor.expand_shape %abs [[0, 1]] output_shape [%n, 5] : tensor<?xf32> into tensor<?x5xf32>
  %r = linalg.sqrt ins(%in : tensor<?x5xf32>) outs(%out : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.sqrt"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @not_contiguous
// CHECK: scf.for
// CHECK-NOT: tensor.extract_slice %arg0
// CHECK: return
func.func @not_contiguous(%a: tensor<24xf32>, %out: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %in = tensor.expand_shape %a [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %r = linalg.sqrt ins(%in : tensor<4x6xf32>) outs(%out : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.sqrt"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:3 = transform.structured.fuse %op tile_sizes [2, 3] {apply_cleanup}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @through_a_collapse
// CHECK: scf.for %[[I:.+]] = %c0
// CHECK:   tensor.extract_slice %arg0[%[[I]], 0, 0, 0] [2, 1, 3, 5]
// CHECK:   tensor.collapse_shape
func.func @through_a_collapse(%a: tensor<6x1x3x5xf32>, %out: tensor<6x15xf32>) -> tensor<6x15xf32> {
  %in = tensor.collapse_shape %a [[0, 1], [2, 3]] : tensor<6x1x3x5xf32> into tensor<6x15xf32>
  %r = linalg.sqrt ins(%in : tensor<6x15xf32>) outs(%out : tensor<6x15xf32>) -> tensor<6x15xf32>
  return %r : tensor<6x15xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.sqrt"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @into_a_shared_output
// CHECK: scf.forall {{.*}} shared_outs(%{{.+}} = %arg2)
// CHECK:   %[[INIT:.+]] = linalg.fill {{.*}} -> tensor<5x8xf32>
// CHECK:   linalg.matmul {{.*}} outs(%[[INIT]] :
func.func @into_a_shared_output(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused:2 = transform.structured.fuse_into_containing_op %fill into %tiled#1
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @later_uses_take_a_new_result
// CHECK: %[[LOOP:.+]]:2 = scf.forall {{.*}} shared_outs(%{{.+}} = %arg2, %[[SUM:.+]] = %arg1)
// CHECK:   %[[PART:.+]] = linalg.generic
// CHECK:   tensor.parallel_insert_slice %[[PART]] into %[[SUM]]
// CHECK: return %[[LOOP]]#0, %[[LOOP]]#1
func.func @later_uses_take_a_new_result(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<8xf32>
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

// -----

// The row sums are cut as the loop's output is, so the loop can give them to their later user.
// CHECK-LABEL: func.func @smaller_result_used_later
// CHECK: %[[LOOP:.*]]:2 = scf.forall
// CHECK: return %[[LOOP]]#0, %[[LOOP]]#1
func.func @smaller_result_used_later(%a: tensor<6x8xf32>, %b: tensor<6xf32>) -> (tensor<6x8xf32>, tensor<6xf32>) {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                          iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<6x8xf32>) outs(%b : tensor<6xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %x, %sum : f32
    linalg.yield %next : f32
  } -> tensor<6xf32>
  %r = linalg.broadcast ins(%sums : tensor<6xf32>) outs(%a : tensor<6x8xf32>) dimensions = [1]
  return %r, %sums : tensor<6x8xf32>, tensor<6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %sums = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %user = transform.structured.match ops{["linalg.broadcast"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %user tile_sizes [4] : (!op) -> (!op, !op)
    transform.structured.fuse_into_containing_op %sums into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// A tile size beyond the result's size still covers whole packed tiles.
// CHECK-LABEL: func.func @unpack_in_one_tile
// CHECK-NOT: tensor.empty
// CHECK: linalg.unpack {{.*}} : tensor<?x4xf32> -> tensor<?xf32>
func.func @unpack_in_one_tile(%a: tensor<2x4xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf32> -> tensor<6xf32>
  return %0 : tensor<6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %unpack tile_sizes [16] : (!op) -> (!op, !op)
    transform.yield
  }
}
