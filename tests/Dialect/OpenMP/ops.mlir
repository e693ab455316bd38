// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: omp.declare_reduction @sum : i32 init {
// CHECK-NEXT:  ^bb0(%arg0: i32):
// CHECK:         omp.yield(%{{.*}} : i32)
// CHECK-NEXT:  } combiner {
// CHECK:       } atomic {
// CHECK:         omp.yield{{$}}
omp.declare_reduction @sum : i32 init {
^bb0(%like: i32):
  %zero = arith.constant 0 : i32
  omp.yield(%zero : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  %sum = arith.addi %a, %b : i32
  omp.yield(%sum : i32)
} atomic {
^bb0(%total: !llvm.ptr, %part: !llvm.ptr):
  %x = llvm.load %part : !llvm.ptr -> i32
  %old = llvm.atomicrmw add %total, %x monotonic : !llvm.ptr, i32
  omp.yield
}

// CHECK-LABEL: @clauses
// CHECK-NEXT: omp.parallel if(%arg1) num_threads(%arg0 : i32) {
// CHECK-NEXT:   omp.wsloop nowait schedule(guided) reduction(@sum %arg2 -> %arg3 : !llvm.ptr) {
// CHECK-NEXT:     omp.loop_nest (%arg4, %arg5) : i32 = (%arg0, %arg0) to (%arg0, %arg0) inclusive step (%arg0, %arg0) collapse(2) {
// CHECK-NEXT:       llvm.store %arg5, %arg3
// CHECK-NEXT:       omp.yield
// CHECK-NEXT:     }
// CHECK-NEXT:   } {inner}
// CHECK-NEXT:   omp.terminator
// CHECK-NEXT: } {outer}
func.func @clauses(%n: i32, %c: i1, %total: !llvm.ptr) {
  omp.parallel num_threads(%n : i32) if(%c) {
    omp.wsloop schedule(guided) nowait reduction(@sum %total -> %part : !llvm.ptr) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) {
        llvm.store %j, %part : i32, !llvm.ptr
        omp.yield
      }
    } {inner}
    omp.terminator
  } {outer}
  return
}

// What pyopt has no syntax for is kept.
// CHECK-LABEL: @other_clauses
// CHECK:      {{proc_bind.*close}}
// CHECK-NEXT: omp.barrier
func.func @other_clauses() {
  "omp.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>, proc_bind_kind = #omp<procbindkind close>}> ({
    "omp.barrier"() : () -> ()
    omp.terminator
  }) : () -> ()
  return
}
