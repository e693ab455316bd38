// REQUIRES: pyopt
// RUN: pyopt %s --remove-dead-values | FileCheck %s

// CHECK-LABEL: @slimmed(%arg0: i32 {test.kept}) -> i32
// CHECK-NEXT: return %arg0 : i32
func.func private @slimmed(%idle: f32 {test.gone}, %x: i32 {test.kept}) -> (f32, i32) {
  %y = arith.negf %idle : f32
  return %y, %x : f32, i32
}

// CHECK-LABEL: @public_signature(%arg0: f32, %arg1: i32, %arg2: i32) -> i32
// CHECK-NEXT: %[[R:.*]] = scf.for {{.*}} iter_args(%[[A:[a-z0-9]*]] = %arg1) -> (i32)
// CHECK-NEXT: call @slimmed(%[[A]])
func.func @public_signature(%f: f32, %x: i32, %unused: i32) -> i32 {
  %r:2 = scf.for %i = %x to %unused step %x iter_args(%g = %f, %a = %x) -> (f32, i32) : i32 {
    %s:2 = func.call @slimmed(%g, %a) : (f32, i32) -> (f32, i32)
    scf.yield %s#0, %s#1 : f32, i32
  }
  return %r#1 : i32
}

// mlir-opt 22 drops the operand from one branch only.
// CHECK-LABEL: @two_branches
// CHECK-NOT: arith.muli
// CHECK-COUNT-2: cf.br ^bb3{{$}}
func.func @two_branches(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %square = arith.muli %x, %x : i32
  cf.br ^join(%square : i32)
^right:
  cf.br ^join(%x : i32)
^join(%unused: i32):
  return %x : i32
}

// mlir-opt 22 takes the values in a function that nobody calls for dead, and leaves invalid IR.
// CHECK-LABEL: @uncalled(%arg0: i1, %arg1: i32)
// CHECK-NEXT: call @two_branches(%arg0, %arg1)
func.func private @uncalled(%c: i1, %x: i32) {
  %r = call @two_branches(%c, %x) : (i1, i32) -> i32
  return
}
