// Each transform op says why it leaves a target alone whose values it could not keep.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --split-input-file --transform-interpreter --verify-diagnostics=only-expected

func.func @on_buffers(%a: memref<8xf32>, %c: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<8xf32>) outs(%c : memref<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  }
  return
}

func.func @promise_of_no_overflow(%a: tensor<8xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.addi %x, %s overflow<nsw> : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @reduction_indexes_the_output(%a: tensor<8xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @scattered_output(%a: tensor<4x8xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 2)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x8xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @window(%a: tensor<7xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<7xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %p = arith.mulf %x, %w : f32
    %y = arith.addf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{it does not work on tensors}}
    // expected-error @below {{the terms might overflow in another order}}
    // expected-error @below {{loop 0 indexes an output, so it is no reduction}}
    // expected-error @below {{an output's map is not a projected permutation}}
    // expected-error @below {{the reduction loop occurs in a compound index}}
    transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

func.func @sum(%a: tensor<8xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<f32>) {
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
    // expected-error @below {{an output has no place 3 for the new dimension}}
    transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 3} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

func.func @second_reduction_is_not_split(%a: tensor<4x4x4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%a : tensor<4x4x4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @parallel_loop_is_split(%a: tensor<4x4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a : tensor<4x4x4xf32>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @two_loops(%a: tensor<4x4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the tiles of loop 2 would write to the same elements}}
    // expected-error @below {{a loop to be split is no reduction}}
    // expected-error @below {{there are more sizes than its 2 loops}}
    transform.structured.tile_reduction_using_forall %op reduction_dims = [1] by tile_sizes = [0, 2, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

func.func @row_sums(%a: tensor<4x4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{no reduction loop is tiled}}
    transform.structured.tile_reduction_using_for %op by tile_sizes = [2, 0] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

func.func @tiles_write_overlapping_windows(%a: tensor<4x8xf32>, %c: tensor<20xf32>) -> tensor<20xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 4 + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4x8xf32>) outs(%c : tensor<20xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<20xf32>
  return %r : tensor<20xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the slices that tiles write through `d0 * 4 + d1` may overlap}}
    transform.structured.tile_using_forall %op tile_sizes [2, 0] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @padding_counts(%a: tensor<6xf32>) -> tensor<8xf32> {
  %r = tensor.pad %a low[0] high[2] {
  ^bb0(%i0: index):
    %n = arith.index_cast %i0 : index to i32
    %y = arith.sitofp %n : i32 to f32
    tensor.yield %y : f32
  } : tensor<6xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    // expected-error @below {{the padding value depends on the position}}
    transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @empty(%a: tensor<0xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<0xf32>) outs(%c : tensor<f32>) {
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
    // expected-error @below {{the op has no iterations}}
    transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @size_comes_later(%a: tensor<8xf32>, %c: tensor<f32>, %n: index) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  %size = arith.addi %n, %n : index
  return %r : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{a tile size is not computed before the op}}
    transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @size_comes_later(%a: tensor<8xf32>, %c: tensor<f32>, %n: index) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  %size = arith.addi %n, %n : index
  return %r : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %size = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{a tile size is not computed before the op}}
    transform.structured.pack %op packed_sizes = [%size] : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @on_buffers(%a: memref<8xf32>, %c: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<8xf32>) outs(%c : memref<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{it does not work on tensors}}
    transform.structured.pack %op packed_sizes = [2] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @diagonal(%a: tensor<4x4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{loop 0 occurs in a compound index, or in two}}
    transform.structured.pack %op packed_sizes = [2] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @unsigned_elements(%a: tensor<6xui8>, %c: tensor<6xui8>) -> tensor<6xui8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xui8>) outs(%c : tensor<6xui8>) {
  ^bb0(%x: ui8, %out: ui8):
    linalg.yield %x : ui8
  } -> tensor<6xui8>
  return %r : tensor<6xui8>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{an operand may need padding, and its elements have no zero}}
    transform.structured.pack %op packed_sizes = [4] : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @on_buffers(%a: memref<8xf32>, %c: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<8xf32>) outs(%c : memref<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  }
  return
}

func.func @unbounded(%a: tensor<?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<?xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @no_loops(%a: tensor<f32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%a : tensor<f32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @unbounded_window(%a: tensor<?xf32>, %b: tensor<2xf32>, %c: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<?xf32>, tensor<2xf32>) outs(%c : tensor<3xf32>) {
  ^bb0(%x: f32, %w: f32, %s: f32):
    %p = arith.mulf %x, %w : f32
    %y = arith.addf %s, %p : f32
    linalg.yield %y : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @unsigned_elements(%a: tensor<6xui8>, %c: tensor<6xui8>) -> tensor<6xui8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xui8>) outs(%c : tensor<6xui8>) {
  ^bb0(%x: ui8, %out: ui8):
    linalg.yield %x : ui8
  } -> tensor<6xui8>
  return %r : tensor<6xui8>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{it does not work on tensors}}
    // expected-error @below {{the size of loop 0 has no constant bound}}
    // expected-error @below {{it has no loop 0}}
    // expected-error @below {{the index `d0 + d1` has no constant bound}}
    // expected-error @below {{there is no padding value for operand #0}}
    transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @on_buffers(%a: memref<8xf32>, %c: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<8xf32>) outs(%c : memref<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  }
  return
}

func.func @unsigned_elements(%a: tensor<6xui8>, %c: tensor<6xui8>) -> tensor<6xui8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<6xui8>) outs(%c : tensor<6xui8>) {
  ^bb0(%x: ui8, %out: ui8):
    linalg.yield %x : ui8
  } -> tensor<6xui8>
  return %r : tensor<6xui8>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{it does not work on tensors}}
    // expected-error @below {{there is no padding value for operand #0}}
    transform.structured.pad_tiling_interface %op to padding_sizes [8] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @dynamic_tile(%a: tensor<?xf32>, %v: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    %p = tensor.pad %a low[0] high[1] {
    ^bb0(%i0: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<?xf32>
  }
  return
}

func.func @division_in_a_loop_that_may_not_run(%a: tensor<?xf32>, %v: f32, %n: index, %end: index) {
  scf.for %i = %n to %end step %n {
    %high = arith.divsi %n, %end : index
    %p = tensor.pad %a low[0] high[%high] {
    ^bb0(%i0: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<8xf32>
  }
  return
}

func.func @depends_on_counter_and_carried_value(%a: tensor<?xf32>, %v: f32, %n: index) -> tensor<?xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%t = %a) -> tensor<?xf32> {
    %p = tensor.pad %t low[0] high[%i] {
    ^bb0(%i0: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<8xf32>
    scf.yield %t : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func @unsigned_loop(%a: tensor<?xf32>, %v: f32, %n: index) {
  scf.for unsigned %i = %n to %n step %n {
    %p = tensor.pad %a low[0] high[%i] {
    ^bb0(%i0: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<8xf32>
  }
  return
}

func.func @carries_another_part(%a: tensor<8xf32>, %b: tensor<8xf32>, %v: f32, %n: index) -> tensor<6xf32> {
  %start = tensor.extract_slice %a[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%t = %start) -> tensor<6xf32> {
    %p = tensor.pad %t low[0] high[2] {
    ^bb0(%i0: index):
      tensor.yield %v : f32
    } : tensor<6xf32> to tensor<8xf32>
    %sum = linalg.add ins(%b, %b : tensor<8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %part = tensor.extract_slice %sum[1] [6] [1] : tensor<8xf32> to tensor<6xf32>
    scf.yield %part : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}

func.func @padding_is_read(%a: tensor<8xf32>, %b: tensor<8xf32>, %v: f32, %n: index) -> tensor<6xf32> {
  %start = tensor.extract_slice %a[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%t = %start) -> tensor<6xf32> {
    %p = tensor.pad %t low[0] high[2] {
    ^bb0(%i0: index):
      tensor.yield %v : f32
    } : tensor<6xf32> to tensor<8xf32>
    %sum = linalg.add ins(%b, %b : tensor<8xf32>, tensor<8xf32>) outs(%p : tensor<8xf32>) -> tensor<8xf32>
    %seen = tensor.extract %sum[%i] : tensor<8xf32>
    %part = tensor.extract_slice %sum[0] [6] [1] : tensor<8xf32> to tensor<6xf32>
    scf.yield %part : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    // expected-error @below {{it has a dynamic size, or more than one padding value}}
    // expected-error @below {{it may be undefined, and a loop may not run}}
    // expected-error @below {{it depends on a counter, and on what earlier iterations have computed}}
    // expected-error @below {{the iterations of a loop cannot be counted beforehand}}
    // expected-error @below {{what the loop carries on is not just the part that was padded}}
    // expected-error @below {{what earlier iterations leave in the padding may matter}}
    transform.structured.hoist_pad %op by 1 loops : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @strided(%a: tensor<1x9x9x2xf32>, %b: tensor<2x3x3x2xf32>, %c: tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>} ins(%a, %b : tensor<1x9x9x2xf32>, tensor<2x3x3x2xf32>) outs(%c : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return %r : tensor<1x4x4x2xf32>
}

func.func @small_filter(%a: tensor<1x5x5x2xf32>, %b: tensor<2x2x2x2xf32>, %c: tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<1x5x5x2xf32>, tensor<2x2x2x2xf32>) outs(%c : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return %r : tensor<1x4x4x2xf32>
}

func.func @dynamic(%a: tensor<?x6x6x2xf32>, %b: tensor<2x3x3x2xf32>, %c: tensor<?x4x4x2xf32>) -> tensor<?x4x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<?x6x6x2xf32>, tensor<2x3x3x2xf32>) outs(%c : tensor<?x4x4x2xf32>) -> tensor<?x4x4x2xf32>
  return %r : tensor<?x4x4x2xf32>
}

func.func @empty(%a: tensor<0x6x6x2xf32>, %b: tensor<2x3x3x2xf32>, %c: tensor<0x4x4x2xf32>) -> tensor<0x4x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<0x6x6x2xf32>, tensor<2x3x3x2xf32>) outs(%c : tensor<0x4x4x2xf32>) -> tensor<0x4x4x2xf32>
  return %r : tensor<0x4x4x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    // expected-error @below {{it has strides or dilations}}
    // expected-error @below {{needs a filter whose sides are 3 or 1}}
    // expected-error @below {{it does not work on tensors of static shape}}
    // expected-error @below {{it has no iterations}}
    transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @square_window(%a: tensor<4x4xf32>, %b: tensor<2x2xf32>, %c: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.conv_2d ins(%a, %b : tensor<4x4xf32>, tensor<2x2xf32>) outs(%c : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

func.func @on_buffers(%a: memref<1x4xf32>, %b: memref<1x2xf32>, %c: memref<1x3xf32>) {
  linalg.conv_2d ins(%a, %b : memref<1x4xf32>, memref<1x2xf32>) outs(%c : memref<1x3xf32>)
  return
}

func.func @product(%a: tensor<1x4xf32>, %b: tensor<4x2xf32>, %c: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<1x4xf32>, tensor<4x2xf32>) outs(%c : tensor<1x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    // expected-error @below {{the window and the output have no dimension of size 1 in common}}
    // expected-error @below {{it does not work on tensors}}
    // expected-error @below {{it is no 2-D convolution or pooling that has a 1-D counterpart}}
    transform.structured.decompose %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @transposed_already(%a: tensor<4x2xf32>, %b: tensor<4x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<4x2xf32>, tensor<4x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @on_buffers(%a: memref<2x4xf32>, %b: memref<4x3xf32>, %c: memref<2x3xf32>) {
  linalg.matmul ins(%a, %b : memref<2x4xf32>, memref<4x3xf32>) outs(%c : memref<2x3xf32>)
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    // expected-error @below {{it has maps of its own}}
    // expected-error @below {{it does not work on tensors}}
    transform.structured.transpose_matmul %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @integers(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @tensor_into_buffer(%a: tensor<4xf32>, %b: memref<4xf32>) {
  linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>)
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    // expected-error @below {{its elements are not floats}}
    // expected-error @below {{it mixes a tensor with a memref}}
    transform.structured.decompose_interface %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @body_reads_the_output(%m: memref<8xf32>, %i: index) {
  %view = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%view : memref<4xf32, strided<[1]>>) {
  ^bb0(%out: f32):
    %x = memref.load %m[%i] : memref<8xf32>
    linalg.yield %x : f32
  }
  return
}

func.func @unsigned_elements(%m: memref<8xui8>, %v: ui8) {
  %view = memref.subview %m[0] [4] [1] : memref<8xui8> to memref<4xui8, strided<[1]>>
  linalg.fill ins(%v : ui8) outs(%view : memref<4xui8, strided<[1]>>)
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    // expected-error @below {{'memref.load' may access the memory of operand #0}}
    // expected-error @below {{an operand's elements are not numbers}}
    transform.structured.promote %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @unsigned(%n: i32, %m: memref<i32>) {
  scf.for unsigned %i = %n to %n step %n : i32 {
    memref.store %i, %m[] : memref<i32>
  }
  return
}

func.func @narrow_counter(%n: i8, %m: memref<i8>) {
  %step = arith.constant 32 : i8
  scf.for %i = %n to %n step %step : i8 {
    memref.store %i, %m[] : memref<i8>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-error @below {{the loop compares without sign}}
    // expected-error @below {{the longer step would overflow}}
    transform.loop.unroll %op {factor = 4} : !op
    transform.yield
  }
}

// -----

func.func @f() -> tensor<4xf32> {
  %r = tensor.empty() : tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !op
    // expected-error @below {{the replacement gives other types}}
    transform.structured.replace %op {
      tensor.empty() : tensor<8xf32>
    } : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @reads_another_tile(%a: tensor<4xf32>, %c: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  // expected-error @below {{could not fuse}}
  %e = linalg.exp ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{the iterations do not each update their own part of the producer's result}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %e) -> tensor<4xf32> {
    %old = tensor.extract_slice %o[%n] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %new = math.sqrt %old : tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @reads_twice(%a: tensor<4xf32>, %c: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  // expected-error @below {{could not fuse}}
  %e = linalg.exp ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{the loop reads the producer's result in more than one place}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %e) -> tensor<4xf32> {
    %old = tensor.extract_slice %o[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %x = tensor.extract %o[%i] : tensor<4xf32>
    %new = linalg.fill ins(%x : f32) outs(%old : tensor<1xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @producer_is_a_bound(%n: index) {
  // expected-error @below {{could not fuse}}
  %count = arith.addi %n, %n : index
  // expected-note @below {{the producer is an operand of the containing op itself}}
  scf.forall (%i) in (%count) {
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @padding_counts(%a: tensor<6xf32>) -> tensor<8xf32> {
  // expected-error @below {{the padding is not one value}}
  %r = tensor.pad %a low[0] high[2] {
  ^bb0(%i0: index):
    %n = arith.index_cast %i0 : index to i32
    %y = arith.sitofp %n : i32 to f32
    tensor.yield %y : f32
  } : tensor<6xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.structured.vectorize %op vector_sizes [8] : !op
    transform.yield
  }
}

// -----

func.func @wider_tiles(%a: tensor<8xf32>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{the vector's tiles are not the op's}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    transform.structured.vectorize %op vector_sizes [2, 8] : !op
    transform.yield
  }
}

// -----

func.func @scalable_twice(%a: tensor<8xf32>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-error @below {{a dimension and its tile are both scalable}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    transform.structured.vectorize %op vector_sizes [[2], [4]] : !op
    transform.yield
  }
}

// -----

func.func @one_loop(%a: tensor<8xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{it needs 1 vector sizes, not 2}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<f32>) {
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
    transform.structured.vectorize %op vector_sizes [8, 8] : !op
    transform.yield
  }
}

// -----

func.func @unsigned_factors(%a: tensor<2x4xi8>, %b: tensor<4x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-error @below {{vector.contract cannot convert the factors as this op does}}
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x4xi8>, tensor<4x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.structured.vectorize %op {create_named_contraction} : !op
    transform.yield
  }
}

// -----

func.func @no_factor_has_the_rows(%a: tensor<4xf32>, %b: tensor<4x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @below {{both factors are broadcast along one loop}}
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<4xf32>, tensor<4x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.structured.vectorize %op {create_named_contraction} : !op
    transform.yield
  }
}

// -----

func.func @dot(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{an operand is a single element, or nothing is summed}}
  %r = linalg.dot ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.structured.vectorize %op {create_named_contraction} : !op
    transform.yield
  }
}

// -----

func.func @packed_result_is_returned(%a: tensor<8xf32>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%d : tensor<2x4xf32>) outs(%p : tensor<2x4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %user = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the packed result has another user than one linalg.unpack}}
    transform.structured.pack_transpose %op with_compute_op(%user) inner_perm = [0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @packed_result_is_a_destination(%a: tensor<8xf32>, %d: tensor<2x4xf32>, %b: tensor<2x2x2xf32>) -> tensor<2x4xf32> {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf32> -> tensor<2x4xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%d : tensor<2x4xf32>) outs(%p : tensor<2x4xf32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  } -> tensor<2x4xf32>
  %r = linalg.unpack %b inner_dims_pos = [1] inner_tiles = [2] into %sum : tensor<2x2x2xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %user = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the result is unpacked in another way than the init is packed}}
    transform.structured.pack_transpose %op with_compute_op(%user) inner_perm = [0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @converts(%a: tensor<8xf16>, %d: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xf16> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

func.func @vectors(%a: tensor<8xvector<2xf32>>, %d: tensor<2x4xvector<2xf32>>) -> tensor<2x4xvector<2xf32>> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8xvector<2xf32>> -> tensor<2x4xvector<2xf32>>
  return %r : tensor<2x4xvector<2xf32>>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %pack = transform.cast %op : !op to !transform.op<"linalg.pack">
    // expected-error @below {{the source and the destination have different elements}}
    // expected-error @below {{there is no padding value, and 'vector<2xf32>' has no zero}}
    transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

func.func @second_loop_twice(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{invalid interchange vector}}
    transform.structured.fuse %op tile_sizes [2, 2] interchange [1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @sum(%a: tensor<8xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<f32>) {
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
    // expected-error @below {{the split factor must be greater than 1}}
    transform.structured.split_reduction %op {split_factor = 1} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

func.func @sum(%a: tensor<8xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<8xf32>) outs(%c : tensor<f32>) {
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
    // expected-error @below {{a multiple is not positive}}
    transform.structured.pad %op pad_to_multiple_of [0] {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

func.func @no_views(%a: memref<8xf32>, %c: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<8xf32>) outs(%c : memref<f32>) {
  ^bb0(%x: f32, %s: f32):
    %y = arith.addf %x, %s : f32
    linalg.yield %y : f32
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{no operand to promote comes from memref.subview}}
    transform.structured.promote %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @one_iteration(%m: memref<index>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c4 {
    memref.store %i, %m[] : memref<index>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %loop = transform.cast %op : !op to !transform.op<"scf.for">
    // expected-error @below {{the loop runs once at most}}
    transform.loop.peel %loop {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @crossed_bounds(%m: memref<index>) {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c5 to %c2 step %c2 {
    memref.store %i, %m[] : memref<index>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %loop = transform.cast %op : !op to !transform.op<"scf.for">
    // expected-error @below {{the loop never runs}}
    transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

func.func @product(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

func.func @no_images(%a: tensor<0x4x4x2xf32>, %b: tensor<2x2x2x2xf32>, %c: tensor<0x3x3x2xf32>) -> tensor<0x3x3x2xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : tensor<0x4x4x2xf32>, tensor<2x2x2x2xf32>) outs(%c : tensor<0x3x3x2xf32>) -> tensor<0x3x3x2xf32>
  return %r : tensor<0x3x3x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    // expected-error @below {{it is not a convolution}}
    // expected-error @below {{its filter or its output has no elements}}
    transform.structured.convert_conv2d_to_img2col %op : (!op) -> (!op, !op)
    transform.yield
  }
}
