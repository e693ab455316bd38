// RUN: pyopt %s --canonicalize | FileCheck %s

func.func private @use(i1)

// CHECK-LABEL: func @only_true_assertions_go
// CHECK-NOT: "holds"
// CHECK: cf.assert %false, "fails"
// CHECK-NEXT: cf.assert %arg0, "unknown"
func.func @only_true_assertions_go(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  cf.assert %c, "unknown"
  return
}

// CHECK-LABEL: func @constant_condition
// CHECK-NEXT: return %arg1
func.func @constant_condition(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^yes, ^no(%y : i32)
^yes:
  return %x : i32
^no(%z: i32):
  return %z : i32
}

// CHECK-LABEL: func @empty_blocks_become_a_select
// CHECK-NEXT: %[[CHOSEN:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[CHOSEN]]
func.func @empty_blocks_become_a_select(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no(%y : i32)
^yes:
  cf.br ^exit(%x : i32)
^no(%a: i32):
  cf.br ^exit(%a : i32)
^exit(%z: i32):
  return %z : i32
}

// CHECK-LABEL: func @known_condition
// CHECK: ^bb1:
// CHECK-NEXT: call @use(%true)
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: call @use(%false)
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  call @use(%c) : (i1) -> ()
  cf.cond_br %c, ^exit, ^never
^never:
  cf.assert %c, "never"
  return
^exit:
  return
^no:
  call @use(%c) : (i1) -> ()
  return
}

// CHECK-LABEL: func @endless_loop_stays
// CHECK: ^bb1:
// CHECK-NEXT: cf.br ^bb1
func.func @endless_loop_stays() {
  cf.br ^ping
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

// CHECK-LABEL: func @constant_switch
// CHECK-NEXT: return %arg1
func.func @constant_switch(%x: i32, %y: i32) -> i32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^exit(%x : i32), 255: ^exit(%y : i32)]
^exit(%z: i32):
  return %z : i32
}

// Case 2 does what the default does, and the second switch cannot see a 1.
// CHECK-LABEL: func @needless_cases
// CHECK-NEXT: cf.switch
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 1: ^bb2(%arg1 : i32){{$}}
// CHECK: cf.switch
// CHECK-NEXT: default: ^bb2(%arg0 : i32),
// CHECK-NEXT: 3: ^bb2(%arg1 : i32){{$}}
func.func @needless_cases(%flag: i32, %x: i32) -> i32 {
  cf.switch %flag : i32, [default: ^again, 1: ^exit(%x : i32), 2: ^again]
^again:
  cf.switch %flag : i32, [default: ^exit(%flag : i32), 1: ^exit(%x : i32), 3: ^exit(%x : i32)]
^exit(%z: i32):
  return %z : i32
}
