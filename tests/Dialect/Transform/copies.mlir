// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @pad_in_a_buffer
// CHECK:       %[[BUFFER:.*]] = memref.alloc() : memref<8xf32, 3>
// CHECK:       linalg.fill ins(%arg1 : f32) outs(%[[BUFFER]]
// CHECK:       %[[VIEW:.*]] = memref.subview %[[BUFFER]][1] [5] [1]
// CHECK:       bufferization.materialize_in_destination %arg0 in writable %[[VIEW]]
// CHECK:       bufferization.to_tensor %[[BUFFER]] restrict writable
// CHECK:       tensor.extract
// CHECK-NEXT:  memref.dealloc %[[BUFFER]]
func.func @pad_in_a_buffer(%t: tensor<5xf32>, %x: f32, %at: index) -> f32 {
  %p = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<8xf32>
  %r = tensor.extract %p[%at] : tensor<8xf32>
  return %r : f32
}
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %buffer, %new = transform.structured.bufferize_to_allocation %op {memory_space = 3, emit_dealloc} : !op
    %count = transform.num_associations %new : (!op) -> !int
    // expected-remark @below {{7}}
    transform.debug.emit_param_as_remark %count : !int
    transform.yield
  }
}

// -----

// CHECK-LABEL: @nothing_to_copy
// CHECK:       %[[BUFFER:.*]] = memref.alloca() : memref<8xf32>
// CHECK-NOT:   materialize_in_destination
// CHECK:       memref.store %arg0, %[[BUFFER]][%arg1]
func.func @nothing_to_copy(%x: f32, %at: index) -> f32 {
  %e = tensor.empty() : tensor<8xf32>
  %t = tensor.insert %x into %e[%at] : tensor<8xf32>
  %r = tensor.extract %t[%at] : tensor<8xf32>
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert"]} in %root : (!op) -> !op
    transform.structured.bufferize_to_allocation %op {alloc_op = "memref.alloca"} : !op
    transform.yield
  }
}

// -----

func.func @no_destination(%t: tensor<8xf32>, %at: index) -> f32 {
  // expected-note @below {{op}}
  %r = tensor.extract %t[%at] : tensor<8xf32>
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.extract"]} in %root : (!op) -> !op
    // expected-error @below {{failed to bufferize operation}}
    transform.structured.bufferize_to_allocation %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @parallel_insertion
// CHECK:       %[[SLICE:.*]] = tensor.extract_slice %[[OUT:.*]][%{{.*}}, 0] [1, 4]
// CHECK:       %[[COPY:.*]] = linalg.copy ins(%arg0 : tensor<1x4xf32>) outs(%[[SLICE]]
// CHECK:       scf.forall.in_parallel
// CHECK-NEXT:    tensor.parallel_insert_slice %[[COPY]] into %[[OUT]]
func.func @parallel_insertion(%row: tensor<1x4xf32>, %t: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %r = scf.forall (%i) in (3) shared_outs(%out = %t) -> tensor<3x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<3x4xf32>
    }
  }
  return %r : tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.parallel_insert_slice"]} in %root : (!op) -> !op
    transform.structured.insert_slice_to_copy %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @plain_copy
// CHECK-NEXT:  memref.copy %arg0, %arg1
func.func @plain_copy(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    transform.structured.linalg_copy_to_memref %op : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @converting_copy(%a: memref<4xf32>, %b: memref<4xf64>) {
  // expected-note @below {{target op}}
  linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf64>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    // expected-error @below {{different source and destination element types}}
    transform.structured.linalg_copy_to_memref %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @replaced
// CHECK-NEXT:  %[[NEW:.*]] = arith.constant 2 : i32
// CHECK-NEXT:  return %[[NEW]]
func.func @replaced() -> i32 {
  %r = arith.constant 1 : i32
  return %r : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    transform.structured.replace %op {
      arith.constant 2 : i32
    } : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @has_operands(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{expected target without operands}}
    transform.structured.replace %op {
      arith.constant 2 : i32
    } : (!op) -> !op
    transform.yield
  }
}
