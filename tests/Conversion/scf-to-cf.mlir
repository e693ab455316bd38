// RUN: pyopt %s --convert-linalg-to-parallel-loops --convert-scf-to-cf --strip-debuginfo \
// RUN:   --mlir-print-debuginfo --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: not grep scf %t

// CHECK-LABEL: @counted
// CHECK-NEXT: cf.br ^bb1(%arg0, %arg3 : i8, f32)
// CHECK-NEXT: ^bb1(%[[I:.*]]: i8 {{.*}}, %[[SUM:.*]]: f32
// CHECK-NEXT: arith.cmpi ult, %[[I]], %arg1
// CHECK-NEXT: cf.cond_br %{{.*}}, ^bb2, ^bb3
// CHECK: arith.addi %[[I]], %arg2
// CHECK: return %[[SUM]]
func.func @counted(%from: i8, %to: i8, %step: i8, %x: f32) -> f32 {
  %r = scf.for unsigned %i = %from to %to step %step iter_args(%sum = %x) -> f32 : i8 {
    %next = arith.addf %sum, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// CHECK-LABEL: @do_while
// CHECK: cf.cond_br %arg0, ^bb1(%{{.*}} : f32), ^bb2
func.func @do_while(%again: i1, %x: f32) -> f32 {
  %r = scf.while (%a = %x) : (f32) -> f32 {
    %b = arith.negf %a : f32
    scf.condition(%again) %b : f32
  } do {
  ^bb0(%c: f32):
    scf.yield %c : f32
  }
  return %r : f32
}

// CHECK-LABEL: @choices
// CHECK: cf.cond_br %arg0, ^bb1, ^bb5
// CHECK: cf.switch
// CHECK-NEXT: default: ^bb3
// CHECK-NEXT: 7: ^bb2
func.func @choices(%c: i1, %i: index) {
  scf.if %c { scf.index_switch %i case 7 { scf.yield } default {
    func.call @choices(%c, %i) : (i1, index) -> ()
  } }
  return
}

// CHECK-LABEL: @product
// CHECK-COUNT-3: cf.cond_br
func.func @product(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%b : memref<4x4xf32>)
  return
}

// -----

func.func @on_tensors(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error@+1 {{failed to legalize operation 'scf.forall'}}
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }
  return %r : tensor<4xf32>
}
