// RUN: pyopt %s --scf-forall-to-for | FileCheck %s --check-prefixes=CHECK,FOR
// RUN: pyopt %s --scf-forall-to-parallel | FileCheck %s --check-prefixes=CHECK,PARALLEL
// RUN: pyopt %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @grid
// CHECK-NOT: scf.forall (
// FOR-COUNT-3: scf.for
// PARALLEL: scf.parallel (%{{.*}}, %{{.*}}) = (%c0, %c0_0) to (%c4, %arg0)
// CHECK: return
func.func @grid(%n: index, %m: memref<?x?xindex>) {
  // expected-remark@+1 {{inner}}
  scf.forall (%i, %j) in (4, %n) { memref.store %n, %m[%i, %j] : memref<?x?xindex> }
  scf.forall (%i) in (%n) { memref.store %n, %m[%i, %i] : memref<?x?xindex> }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %loops : (!op) -> (!op, !op)
    %outer, %inner = transform.loop.forall_to_for %first : (!op) -> (!op, !op)
    %parallel = transform.loop.forall_to_parallel %second : (!op) -> !op
    transform.debug.emit_remark_at %inner, "inner" : !op
    transform.yield
  }
}
