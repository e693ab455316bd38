// Where mlir-opt changes what a program on buffers does, pyopt does not.
// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

func.func @reads_ahead(%m: memref<9xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  // expected-error @below {{may touch the same memory, and would change their order}}
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %i, %m[%i] : memref<9xindex>
  }
  scf.for %i = %c0 to %c8 step %c1 {
    %next = arith.addi %i, %c1 : index
    %x = memref.load %m[%next] : memref<9xindex>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

func.func @read_between(%m: memref<4xindex>, %k: index) -> index {
  // expected-error @below {{may touch the same memory, and would change their order}}
  scf.forall (%i) in (4) {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  %x = memref.load %m[%k] : memref<4xindex>
  scf.forall (%i) in (4) {}
  return %x : index
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %fused = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @stack
// CHECK-NEXT: %[[M:.*]] = memref.alloca() {alignment = 64 : i64}
// CHECK-NEXT: scf.for
// CHECK-NEXT:   func.call @use(%[[M]])
// CHECK:      scf.forall
// CHECK-NEXT:   memref.alloc()
// CHECK-NEXT:   func.call @use
func.func private @use(memref<4xf32>)
func.func @stack(%n: index) {
  scf.for %i = %n to %n step %n {
    %m = memref.alloc() {alignment = 64} : memref<4xf32>
    func.call @use(%m) : (memref<4xf32>) -> ()
    memref.dealloc %m : memref<4xf32>
  }
  scf.forall (%i) in (%n) {
    %m = memref.alloc() : memref<4xf32>
    func.call @use(%m) : (memref<4xf32>) -> ()
    memref.dealloc %m : memref<4xf32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !op
    transform.memref.erase_dead_alloc_and_stores %f : (!op) -> ()
    transform.yield
  }
}
