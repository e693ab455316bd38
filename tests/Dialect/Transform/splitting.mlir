// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @split
// CHECK:       %[[FIRST:.*]] = linalg.matmul {{.*}} -> tensor<4x14xf32>
// CHECK:       %[[HALF:.*]] = tensor.insert_slice %[[FIRST]] into %arg2[0, 0] [4, 14]
// CHECK:       tensor.extract_slice %[[HALF]][4, 0] [6, 14]
// CHECK:       %[[SECOND:.*]] = linalg.matmul {{.*}} -> tensor<6x14xf32>
// CHECK:       tensor.insert_slice %[[SECOND]] into %[[HALF]][4, 0] [6, 14]
func.func @split(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.split %op after 4 {dimension = 0} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @past_the_end
// CHECK-NEXT:  linalg.matmul ins(%arg0, %arg1
func.func @past_the_end(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.split %op after 11 {dimension = 0} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @two_sizes
// CHECK:       scf.for {{.*}} to %c6{{.*}} step %c3
// CHECK:       scf.for {{.*}} to %c8{{.*}} step %c4
func.func @two_sizes(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 1, target_size = 4} : (!op) -> !int
    %parts = transform.structured.split %op after %point {dimension = 1} : !op, !int
    %sizes = transform.merge_handles %low, %high : !int
    transform.structured.tile_using_for %parts tile_sizes [0, %sizes] : (!op, !int) -> (!op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @falling_sizes
// CHECK:       linalg.matmul {{.*}} -> tensor<10x18xf32>
// CHECK:       linalg.matmul {{.*}} -> tensor<10x4xf32>
// CHECK:       linalg.matmul {{.*}} -> tensor<10x1xf32>
func.func @falling_sizes(%a: tensor<10x12xf32>, %b: tensor<12x23xf32>, %c: tensor<10x23xf32>) -> tensor<10x23xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x23xf32>) outs(%c : tensor<10x23xf32>) -> tensor<10x23xf32>
  return %r : tensor<10x23xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 1, target_size = 9} : (!op) -> !int
    %parts = transform.structured.split %op after %chunks {dimension = 1, multiway} : !op, !int
    %thrice = transform.replicate num(%parts) %sizes : !op, !int
    // expected-remark @below {{9 : i64, 4 : i64, 1 : i64, 9 : i64, 4 : i64, 1 : i64, 9 : i64, 4 : i64, 1 : i64}}
    transform.debug.emit_param_as_remark %thrice : !int
    transform.yield
  }
}

// -----

// CHECK-LABEL: @scalarize
// CHECK:       scf.for
// CHECK-NOT:   scf.for
// CHECK:       linalg.matmul {{.*}} -> tensor<1x14xf32>
func.func @scalarize(%a: tensor<?x12xf32>, %b: tensor<12x14xf32>, %c: tensor<?x14xf32>) -> tensor<?x14xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x12xf32>, tensor<12x14xf32>) outs(%c : tensor<?x14xf32>) -> tensor<?x14xf32>
  return %r : tensor<?x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.scalarize %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @flatten
// CHECK:       %[[FLAT:.*]] = memref.collapse_shape %arg1 {{.*}} into memref<?xf32>
// CHECK:       linalg.fill ins(%arg0 : f32) outs(%[[FLAT]] : memref<?xf32>)
func.func @flatten(%x: f32, %m: memref<?x7xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<?x7xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    transform.structured.flatten_elementwise %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @rows_apart(%x: f32, %m: memref<3x7xf32, strided<[?, 1]>>) {
  // expected-error @below {{attempted to flatten, but failed}}
  linalg.fill ins(%x : f32) outs(%m : memref<3x7xf32, strided<[?, 1]>>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    transform.structured.flatten_elementwise %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @no_such_loop(%a: tensor<10x12xf32>, %b: tensor<12x14xf32>, %c: tensor<10x14xf32>) -> tensor<10x14xf32> {
  // expected-note @below {{target op}}
  %r = linalg.matmul ins(%a, %b : tensor<10x12xf32>, tensor<12x14xf32>) outs(%c : tensor<10x14xf32>) -> tensor<10x14xf32>
  return %r : tensor<10x14xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{dimension 3 does not exist in target op}}
    transform.structured.split %op after 4 {dimension = 3} : !op
    transform.yield
  }
}

// -----

func.func @no_parameters(%a: tensor<?x12xf32>, %b: tensor<12x14xf32>, %c: tensor<?x14xf32>) -> tensor<?x14xf32> {
  // expected-note @below {{payload op}}
  %r = linalg.matmul ins(%a, %b : tensor<?x12xf32>, tensor<12x14xf32>) outs(%c : tensor<?x14xf32>) -> tensor<?x14xf32>
  return %r : tensor<?x14xf32>
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @below {{cannot compute parametric tile sizes for dynamically shaped payload op}}
    transform.structured.multitile_sizes %op {dimension = 0, target_size = 4} : (!op) -> !int
    transform.yield
  }
}
