// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s

func.func @factorial(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.switch %n : i32, [default: ^recur, 0: ^done(%one : i32)]
^recur:
  %less = arith.subi %n, %one : i32
  %rest = func.call @factorial(%less) : (i32) -> i32
  %product = arith.muli %n, %rest : i32
  cf.br ^done(%product : i32)
^done(%r: i32):
  return %r : i32
}

func.func @main() -> (i32, i32, i8) {
  // CHECK: result 0: i32 = 120
  %five = arith.constant 5 : i32
  %f = func.constant @factorial : (i32) -> i32
  %factorial = func.call_indirect %f(%five) : (i32) -> i32

  // CHECK: result 1: i32 = 160
  %doubled = scf.while (%x = %five) : (i32) -> i32 {
    %small = arith.cmpi slt, %x, %factorial : i32
    scf.condition(%small) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.addi %x, %x : i32
    scf.yield %next : i32
  }

  // The counter is 100, 150 and 200.
  // CHECK: result 2: i8 = -56
  %from = arith.constant 100 : i8
  %to = arith.constant 250 : i8
  %step = arith.constant 50 : i8
  %last = scf.for unsigned %i = %from to %to step %step iter_args(%previous = %from) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %factorial, %doubled, %last : i32, i32, i8
}
