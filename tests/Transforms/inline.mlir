// RUN: pyopt %s --allow-unregistered-dialect --inline | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect '--inline=default-pipeline= inlining-threshold=0' \
// RUN:   | FileCheck %s --check-prefix=NONE

// NONE: func.func private @square
// NONE: call @square

// CHECK-NOT: @square
func.func private @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}

// CHECK-LABEL: @folds_afterwards
// CHECK-NEXT: arith.constant 81
func.func @folds_afterwards() -> i32 {
  %three = arith.constant 3 : i32
  %nine = call @square(%three) : (i32) -> i32
  %r = call @square(%nine) : (i32) -> i32
  return %r : i32
}

func.func private @two_exits(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^early, ^late
^early:
  return %x : i32
^late:
  %y = arith.muli %x, %x : i32
  return %y : i32
}

// CHECK-LABEL: @blocks_need_room
// CHECK: cf.cond_br %arg0, ^[[REST:.*]](%arg1 : i32), ^
// CHECK: ^[[REST]](%{{.*}}: i32):
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @two_exits
func.func @blocks_need_room(%c: i1, %x: i32) {
  %r = call @two_exits(%c, %x) : (i1, i32) -> i32
  scf.if %c { %s = func.call @two_exits(%c, %r) : (i1, i32) -> i32 }
  return
}

func.func @itself() { call @itself() : () -> ()
  return }
func.func @first() { call @second() : () -> ()
  return }
func.func @second() { call @third() : () -> ()
  return }
func.func @third() { call @first() : () -> ()
  return }
func.func @opaque() { "some.op"() : () -> ()
  return }
func.func @marked() attributes {no_inline} { return }
func.func @affine(%i: index, %m: memref<?xindex>) {
  affine.store %i, %m[symbol(%i)] : memref<?xindex>
  return
}

// CHECK-LABEL: @stays
// CHECK-NEXT: call @itself
// CHECK-NEXT: call @{{first|second|third}}
// CHECK-NEXT: call @opaque
// CHECK-NEXT: call @marked
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store %[[I:.*]], %arg0[%[[I]]]
// CHECK-NEXT: call @marked
func.func @stays(%m: memref<?xindex>) {
  call @itself() : () -> ()
  call @first() : () -> ()
  call @opaque() : () -> ()
  call @marked() : () -> ()
  affine.for %i = 0 to 4 {
    func.call @affine(%i, %m) : (index, memref<?xindex>) -> ()
    func.call @marked() : () -> ()
  }
  return
}
