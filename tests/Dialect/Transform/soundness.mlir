// Where mlir-opt changes values, pyopt keeps them or says why it cannot.
// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

func.func @named_value_changes_maximum(%a: tensor<6xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.maximumf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{with the given padding values, the padding would take part in the reduction over loop 0}}
    transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @division_by_padding(%a: tensor<6xi32>, %c: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %q = arith.divsi %x, %x : i32
    %p = arith.muli %q, %x : i32
    %y = arith.addi %p, %s : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{arith.divsi would run on the padding of loop 0}}
    transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [0 : i32, 0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @count(%a: tensor<6xi32>, %c: tensor<i32>) -> tensor<i32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %one = arith.constant 1 : i32
    %y = arith.addi %one, %s : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{no padding value is harmless}}
    transform.structured.pack %op packed_sizes = [4] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @difference(%a: tensor<6xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.subf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{not accumulated by one op that has a neutral element}}
    transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

func.func @wrong_type(%a: tensor<6xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{expects a padding value of type 'f32', got 0 : i32}}
    transform.structured.pad %op {padding_values = [0 : i32]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @nameless(%a: tensor<6xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{no named op computes the same}}
    transform.structured.specialize %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @counter_after_packing
// CHECK:       affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>
func.func @counter_after_packing(%a: tensor<6xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %i = linalg.index 0 : index
    %k = arith.index_cast %i : index to i32
    %p = arith.muli %x, %k : i32
    %y = arith.addi %p, %s : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.pack %op packed_sizes = [2] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @product
// CHECK:       %[[ONE:.*]] = arith.constant 1 : i32
// CHECK:       linalg.pack %arg0 padding_value(%[[ONE]] : i32)
func.func @product(%a: tensor<6xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.muli %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.pack %op packed_sizes = [4] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @unsigned
// CHECK:       linalg.matmul {{.*}}cast_unsigned
func.func @unsigned(%a: tensor<2x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %op : (!op) -> !op
    %named = transform.structured.specialize %generic : (!op) -> !op
    transform.structured.transpose_matmul %named : (!op) -> !op
    transform.yield
  }
}

// -----

// Only the input would be 4 long, so the op must keep to the part that the view has.
// CHECK-LABEL: @partial_tile
// CHECK:       linalg.fill
// CHECK:       linalg.exp ins(%subview_
func.func @partial_tile(%a: memref<9xf32>, %b: memref<?xf32>, %n: index) {
  %size = affine.min affine_map<(n) -> (n, 4)>(%n)
  %v = memref.subview %a[0] [%size] [1] : memref<9xf32> to memref<?xf32, strided<[1]>>
  linalg.exp ins(%v : memref<?xf32, strided<[1]>>) outs(%b : memref<?xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    transform.structured.promote %op {use_full_tiles_by_default} : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @racing_reduction(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  // expected-note @below {{target op}}
  %r = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %r : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{tiling is not thread safe at axis #2}}
    %tiled:2 = transform.structured.tile_using_forall %op num_threads [1, 1, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @scale_may_be_infinite(%a: tensor<6xf32>, %scale: f32, %c: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{when applied to this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<6xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %scaled = arith.mulf %x, %scale : f32
    %y = arith.addf %scaled, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{no padding value is harmless}}
    transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @split_size_known_from_another_operand
// CHECK: %[[CAST:.*]] = tensor.cast %arg1 : tensor<?xf32> to tensor<6xf32>
// CHECK: tensor.expand_shape %[[CAST]]
func.func @split_size_known_from_another_operand(%a: tensor<6xf32>, %b: tensor<?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<6xf32>, tensor<?xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.dot"]} in %root : (!op) -> !op
    transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
