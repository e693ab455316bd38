// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

!part = memref<4xf32, strided<[1], offset: ?>>

// CHECK-LABEL: @in_place
// CHECK-COUNT-2: memref.alloca() : memref<16xi8>
// CHECK-NEXT: scf.for
// CHECK-NOT: memref.alloc
func.func @in_place(%m: memref<?xf32>, %n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    %in = memref.subview %m[%i] [4] [1] : memref<?xf32> to !part
    %out = memref.subview %m[%i] [4] [1] : memref<?xf32> to !part
    linalg.exp ins(%in : !part) outs(%out : !part)
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.promote %op {use_alloca} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

!part = memref<4xf32, strided<[1], offset: ?>>

func.func private @shift(%a: memref<?xf32>, %b: memref<?xf32>, %i: index, %j: index) {
  %in = memref.subview %a[%i] [4] [1] : memref<?xf32> to !part
  %out = memref.subview %b[%j] [4] [1] : memref<?xf32> to !part
  // expected-note @below {{}}
  linalg.exp ins(%in : !part) outs(%out : !part)
  return
}

func.func @main(%m: memref<?xf32>, %i: index, %j: index) {
  call @shift(%m, %m, %i, %j) : (memref<?xf32>, memref<?xf32>, index, index) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{operands #0 and #1 may overlap}}
    %new = transform.structured.promote %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
