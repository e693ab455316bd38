// REQUIRES: pyopt
// RUN: pyopt %s --free-buffers -o %t
// RUN: pyopt-run %t --entry main --check-leaks | FileCheck %s
// RUN: pyopt %t --free-buffers --convert-bufferization-to-memref \
// RUN:   | pyopt-run - --entry main --check-leaks | FileCheck %s

!cell = memref<i32>
memref.global "private" @shared : !cell = dense<100>

func.func private @new(%x: i32) -> !cell {
  %m = memref.alloc() : !cell
  memref.store %x, %m[] : !cell
  return %m : !cell
}

func.func private @next(%m: !cell) -> !cell {
  %one = arith.constant 1 : i32
  %x = memref.load %m[] : !cell
  %y = arith.addi %x, %one : i32
  %new = call @new(%y) : (i32) -> !cell
  return %new : !cell
}

func.func private @same(%m: !cell) -> !cell {
  return %m : !cell
}

// Its argument, a global, or a new buffer; and that twice.
func.func private @any(%m: !cell, %way: index) -> (!cell, !cell) {
  %r = scf.index_switch %way -> !cell
  case 0 {
    %g = memref.get_global @shared : !cell
    scf.yield %g : !cell
  }
  case 2 {
    scf.yield %m : !cell
  }
  default {
    %new = func.call @next(%m) : (!cell) -> !cell
    scf.yield %new : !cell
  }
  return %r, %r : !cell, !cell
}

func.func private @calls_in_a_loop(%m: !cell) -> !cell {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%a = %m, %b = %m) -> (!cell, !cell) {
    %two:2 = func.call @any(%b, %i) : (!cell, index) -> (!cell, !cell)
    scf.yield %two#0, %two#1 : !cell, !cell
  }
  return %r#0 : !cell
}

func.func private @count_up(%m: !cell, %goal: i32) -> !cell {
  %x = memref.load %m[] : !cell
  %is_done = arith.cmpi sge, %x, %goal : i32
  %r = scf.if %is_done -> !cell {
    scf.yield %m : !cell
  } else {
    %new = func.call @next(%m) : (!cell) -> !cell
    %rest = func.call @count_up(%new, %goal) : (!cell, i32) -> !cell
    scf.yield %rest : !cell
  }
  return %r : !cell
}

func.func private @branches(%m: !cell) -> !cell {
  %other = call @next(%m) : (!cell) -> !cell
  cf.br ^loop(%m : !cell)
^loop(%old: !cell):
  %new = call @next(%old) : (!cell) -> !cell
  %x = memref.load %new[] : !cell
  cf.switch %x : i32, [default: ^loop(%new : !cell), 4: ^done(%old : !cell), 99: ^done(%other : !cell)]
^done(%r: !cell):
  return %r : !cell
}

func.func private @indirect(%m: !cell, %is_new: i1) -> !cell {
  %next = func.constant @next : (!cell) -> !cell
  %same = func.constant @same : (!cell) -> !cell
  %f = arith.select %is_new, %next, %same : (!cell) -> !cell
  %r = call_indirect %f(%m) : (!cell) -> !cell
  return %r : !cell
}

// CHECK: result 0: {{.*}}103
// CHECK: result 1: {{.*}}7
// CHECK: result 2: {{.*}}3
// CHECK: result 3: {{.*}}1
// CHECK: result 4: {{.*}}7
// CHECK: result 5: {{.*}}7
func.func @main() -> (!cell, !cell, !cell, !cell, !cell, !cell) {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %yes = arith.constant true
  %no = arith.constant false
  %m = call @new(%zero) : (i32) -> !cell
  %a = call @calls_in_a_loop(%m) : (!cell) -> !cell
  %b = call @count_up(%m, %seven) : (!cell, i32) -> !cell
  %c = call @branches(%m) : (!cell) -> !cell
  %d = call @indirect(%m, %yes) : (!cell, i1) -> !cell
  %alias = call @indirect(%m, %no) : (!cell, i1) -> !cell
  memref.store %seven, %alias[] : !cell
  %e = arith.select %no, %d, %m : !cell
  return %a, %b, %c, %d, %e, %m : !cell, !cell, !cell, !cell, !cell, !cell
}
