// RUN: pyopt %s --control-flow-sink | FileCheck %s

func.func private @use(i32)

// An op takes along those that only it uses.
// CHECK-LABEL: func.func @branches(
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      arith.muli
// CHECK-NEXT:      arith.divsi
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    } else {
// CHECK-NEXT:      arith.subi
func.func @branches(%c: i1, %x: i32) -> i32 {
  %both = arith.addi %x, %x : i32
  %square = arith.muli %both, %both : i32
  %first = arith.divsi %square, %x : i32
  %second = arith.subi %both, %x : i32
  %r = scf.if %c -> i32 {
    scf.yield %first : i32
  } else {
    scf.yield %second : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @nested(
// CHECK-NEXT:    scf.index_switch
// CHECK:         default {
// CHECK-NEXT:      scf.if
// CHECK-NEXT:        arith.muli
func.func @nested(%i: index, %c: i1, %x: i32) {
  %square = arith.muli %x, %x : i32
  scf.index_switch %i
  default {
    scf.if %c {
      func.call @use(%square) : (i32) -> ()
    }
  }
  return
}

// A load stays before the store, and nothing goes into a loop's body.
// CHECK-LABEL: func.func @stays(
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    arith.muli
// CHECK-NEXT:    memref.store
func.func @stays(%i: index, %c: i1, %x: i32, %m: memref<i32>) {
  %old = memref.load %m[] : memref<i32>
  %square = arith.muli %x, %x : i32
  memref.store %x, %m[] : memref<i32>
  scf.if %c {
    func.call @use(%old) : (i32) -> ()
  }
  scf.for %k = %i to %i step %i {
    func.call @use(%square) : (i32) -> ()
  }
  return
}
