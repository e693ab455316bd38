// RUN: pyopt %s --sccp | FileCheck %s

// The counter stays 1 only because the branch that would change it is never taken.
// CHECK-LABEL: @optimistic
// CHECK: return %c1_i32
func.func @optimistic(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%x: i32):
  %is_one = arith.cmpi eq, %x, %one : i32
  cf.cond_br %is_one, ^latch(%x : i32), ^grow
^grow:
  %more = arith.addi %x, %one : i32
  cf.br ^latch(%more : i32)
^latch(%y: i32):
  cf.cond_br %again, ^loop(%y : i32), ^exit
^exit:
  return %y : i32
}

// CHECK-LABEL: @regions
// CHECK: %[[VARIES:.*]]:2 = scf.for
// CHECK: return %c4_i32, %[[VARIES]]#1
func.func @regions(%n: index, %x: i32) -> (i32, i32) {
  %two = arith.constant 2 : i32
  %case = arith.constant 3 : index
  %start = scf.index_switch %case -> i32 case 3 {
    %four = arith.addi %two, %two : i32
    scf.yield %four : i32
  } default { scf.yield %x : i32 }
  %r:2 = scf.for %i = %case to %n step %case iter_args(%a = %start, %b = %two) -> (i32, i32) {
    %next = arith.addi %b, %a : i32
    scf.yield %a, %next : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: @all_callers_known
// CHECK: return %c5_i32
func.func private @all_callers_known(%x: i32) -> i32 { return %x : i32 }

// CHECK-LABEL: @address_taken
// CHECK-NEXT: return %arg0
func.func private @address_taken(%x: i32) -> i32 { return %x : i32 }

// CHECK-LABEL: @caller
// CHECK: %[[R:.*]] = call @address_taken
// CHECK: return %c5_i32, %[[R]]
func.func @caller() -> (i32, i32, (i32) -> i32) {
  %five = arith.constant 5 : i32
  %a = call @all_callers_known(%five) : (i32) -> i32
  %b = call @address_taken(%five) : (i32) -> i32
  %f = constant @address_taken : (i32) -> i32
  return %a, %b, %f : i32, i32, (i32) -> i32
}
