// RUN: pyopt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,NORMAL
// RUN: pyopt %s --canonicalize=region-simplify=aggressive | FileCheck %s --check-prefixes=CHECK,AGGRESSIVE
// RUN: pyopt %s --canonicalize=region-simplify=disabled | FileCheck %s --check-prefix=DISABLED

func.func private @more() -> i1
func.func private @use(i32)

// The product feeds nothing but itself.
// CHECK-LABEL: func @dead_cycle
// CHECK: ^bb1:
// CHECK-NEXT: call @more
// DISABLED-LABEL: func @dead_cycle
// DISABLED: arith.muli
func.func @dead_cycle(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%a: i32):
  %0 = arith.muli %a, %a : i32
  %c = call @more() : () -> i1
  cf.cond_br %c, ^loop(%0 : i32), ^exit
^exit:
  return
}

// CHECK-LABEL: func @twin_blocks
// NORMAL-COUNT-2: call @use
// AGGRESSIVE-NEXT: %[[CHOSEN:.*]] = arith.select %arg0, %arg1, %arg2
// AGGRESSIVE-NEXT: call @use(%[[CHOSEN]])
// AGGRESSIVE-NEXT: return
func.func @twin_blocks(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^left, ^right
^left:
  call @use(%x) : (i32) -> ()
  return
^right:
  call @use(%y) : (i32) -> ()
  return
}

// CHECK-LABEL: func @redundant_argument
// NORMAL: ^bb1(%[[A:.*]]: i32):
// NORMAL-NEXT: call @use(%[[A]])
// AGGRESSIVE: ^bb1:
// AGGRESSIVE-NEXT: call @use(%arg0)
func.func @redundant_argument(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%a: i32):
  call @use(%a) : (i32) -> ()
  cf.br ^loop(%x : i32)
}
