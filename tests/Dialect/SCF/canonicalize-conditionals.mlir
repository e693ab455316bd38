// RUN: pyopt %s --canonicalize | FileCheck %s

func.func private @use(i32)
func.func private @test(i1) -> i32

// CHECK-LABEL: func @known_choices
// CHECK-NEXT: call @use(%arg1)
// CHECK-NEXT: return %arg0
func.func @known_choices(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  %c7 = arith.constant 7 : index
  scf.if %false {
    func.call @use(%x) : (i32) -> ()
  } else {
    func.call @use(%y) : (i32) -> ()
  }
  %0 = scf.index_switch %c7 -> i32 case 7 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  return %0 : i32
}

// CHECK-LABEL: func @outer_values_are_selected
// CHECK: %[[OUTER:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: %[[INNER:.*]] = scf.if %arg0 -> (i32)
// CHECK-NEXT: call @test(%true)
// CHECK: return %[[OUTER]], %[[INNER]]
func.func @outer_values_are_selected(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %0:2 = scf.if %c -> (i32, i32) {
    %1 = func.call @test(%c) : (i1) -> i32
    scf.yield %x, %1 : i32, i32
  } else {
    scf.yield %y, %y : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// CHECK-LABEL: func @neighbours_with_opposite_conditions
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: call @use(%arg1)
// CHECK-NEXT: } else {
// CHECK-NEXT: call @use(%arg2)
func.func @neighbours_with_opposite_conditions(%c: i1, %x: i32, %y: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  }
  scf.if %not {
    func.call @use(%y) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func @call_between_keeps_them_apart
// CHECK-COUNT-2: scf.if %arg0 {
func.func @call_between_keeps_them_apart(%c: i1, %x: i32) {
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  }
  call @use(%x) : (i32) -> ()
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func @nested_conditions
// CHECK-NEXT: %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT: scf.if %[[BOTH]] {
// CHECK-NEXT: call @use
// CHECK-NEXT: }{{$}}
func.func @nested_conditions(%a: i1, %b: i1, %x: i32) {
  scf.if %a {
    scf.if %b {
      func.call @use(%x) : (i32) -> ()
    }
  } else {
  }
  return
}

// CHECK-LABEL: func @regions_are_inlined_unless_marked
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// CHECK: ^bb2(%[[RESULT:.*]]: i32):
// CHECK-NEXT: scf.execute_region no_inline {
// CHECK-NEXT: call @use(%[[RESULT]])
func.func @regions_are_inlined_unless_marked(%c: i1, %x: i32) {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    %1 = func.call @test(%c) : (i1) -> i32
    scf.yield %1 : i32
  ^no:
    scf.yield %x : i32
  }
  scf.execute_region no_inline {
    func.call @use(%0) : (i32) -> ()
    scf.yield
  }
  return
}
