// Patterns on buffers leave alone what would then reach other memory, and say why.
// REQUIRES: pyopt
// RUN: pyopt %s -o %t --split-input-file --transform-interpreter --explain=all --verify-diagnostics=only-expected 2>&1 | FileCheck %s
// CHECK-COUNT-3: transform-interpreter: no rewrites

func.func @view_of_a_strided_view(%m: memref<16xf32>) -> memref<2xf32, strided<[2], offset: 2>> {
  %0 = memref.subview %m[0] [8] [2] : memref<16xf32> to memref<8xf32, strided<[2]>>
  // expected-remark @below {{one of the views has strides}}
  %r = memref.subview %0[1] [2] [1] : memref<8xf32, strided<[2]>> to memref<2xf32, strided<[2], offset: 2>>
  return %r : memref<2xf32, strided<[2], offset: 2>>
}

func.func @read_across_merged_rows(%m: memref<4x4xf32>, %i: index, %v: f32) -> vector<8xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32> into memref<16xf32>
  // expected-remark @below {{only a read reaches through a reshape, and only through an expansion}}
  %r = vector.transfer_read %0[%i], %v {in_bounds = [true]} : memref<16xf32>, vector<8xf32>
  return %r : vector<8xf32>
}

func.func @read_of_split_rows(%m: memref<16xf32>, %i: index, %v: f32) -> vector<2x2xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4, 4] : memref<16xf32> into memref<4x4xf32>
  // expected-remark @below {{the vector does not lie along the last dimensions of the source}}
  %r = vector.transfer_read %0[%i, %i], %v {in_bounds = [true, true]} : memref<4x4xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @read_past_a_split_row(%m: memref<16xf32>, %i: index, %v: f32) -> vector<8xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4, 4] : memref<16xf32> into memref<4x4xf32>
  // expected-remark @below {{the transfer may run past the end of a split dimension}}
  %r = vector.transfer_read %0[%i, %i], %v : memref<4x4xf32>, vector<8xf32>
  return %r : vector<8xf32>
}

func.func @load_of_split_rows(%m: memref<16xf32>, %i: index) -> vector<2x2xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4, 4] : memref<16xf32> into memref<4x4xf32>
  // expected-remark @below {{the vector does not lie along the last dimensions of the source}}
  %r = vector.load %0[%i, %i] : memref<4x4xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !op
    transform.yield
  }
}

// -----

func.func @dynamic_size(%n: index) {
  // expected-remark @below {{its size or its layout is not static}}
  %m = memref.alloc(%n) : memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  return
}

func.func @large() {
  // expected-remark @below {{it takes 64 bytes or more}}
  %m = memref.alloc() : memref<16xf32>
  memref.dealloc %m : memref<16xf32>
  return
}

func.func @returned() -> memref<4xf32> {
  // expected-remark @below {{its own block does not free it}}
  %r = memref.alloc() : memref<4xf32>
  return %r : memref<4xf32>
}

func.func @one_for_each_thread() {
  scf.forall (%i) in (8) {
    // expected-remark @below {{each iteration of a loop would take more of the stack}}
    %m = memref.alloc() : memref<4xf32>
    memref.dealloc %m : memref<4xf32>
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(64)
    } : !op
    transform.yield
  }
}

// -----

func.func @allocation_with_a_layout() -> memref<f32> {
  %m = memref.alloc() : memref<8xf32, strided<[2]>>
  // expected-remark @below {{the buffer has a layout}}
  %r, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<8xf32, strided<[2]>> -> memref<f32>, index, index, index
  return %r : memref<f32>
}

func.func @unranked_source(%m: memref<*xf32>) -> memref<f32> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32>
  // expected-remark @below {{the view's source has no rank or no strides}}
  %r, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<4xf32> -> memref<f32>, index, index, index
  return %r : memref<f32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !op
    transform.yield
  }
}
