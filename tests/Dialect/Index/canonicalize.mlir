// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @constants
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: %idx-4 = index.constant -4
// CHECK-NEXT: %idx-28 = index.constant -28
// CHECK-NEXT: %idx2 = index.constant 2
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %idx-3, %idx-4, %idx-28, %idx2, %true : index, index, index, index, i1
func.func @constants() -> (index, index, index, index, i1) {
  %a = index.constant -7
  %b = index.constant 2
  %0 = index.divs %a, %b
  %1 = index.floordivs %a, %b
  %2 = index.shl %a, %b
  %3 = index.maxs %a, %b
  %4 = index.cmp ult(%b, %a)
  return %0, %1, %2, %3, %4 : index, index, index, index, i1
}

// CHECK-LABEL: func @depends_on_the_width
// CHECK-NEXT: %idx-7 = index.constant -7
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %idx32 = index.constant 32
// CHECK-NEXT: %idx6148914691236517203 = index.constant 6148914691236517203
// CHECK-NEXT: %0 = index.shl %idx3, %idx32
// CHECK-NEXT: %1 = index.rems %idx3, %idx0
// CHECK-NEXT: %2 = index.castu %idx-7 : index to i64
// CHECK-NEXT: return %idx6148914691236517203, %0, %1, %2 : index, index, index, i64
func.func @depends_on_the_width() -> (index, index, index, i64) {
  %a = index.constant -7
  %b = index.constant 3
  %zero = index.constant 0
  %far = index.constant 32
  %0 = index.divu %a, %b
  %1 = index.shl %b, %far
  %2 = index.rems %b, %zero
  %3 = index.castu %a : index to i64
  return %0, %1, %2, %3 : index, index, index, i64
}

// CHECK-LABEL: func @identities
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: %0 = index.add %arg0, %idx5
// CHECK-NEXT: %1 = index.cmp ne(%arg0, %arg1)
// CHECK-NEXT: return %arg0, %0, %true, %true, %1 : index, index, i1, i1, i1
func.func @identities(%x: index, %y: index) -> (index, index, i1, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %four = index.constant 4
  %0 = index.mul %one, %x
  %1 = index.add %0, %one
  %2 = index.add %1, %four
  %3 = index.mins %x, %one
  %4 = index.cmp slt(%3, %four)
  %5 = index.cmp uge(%y, %y)
  %6 = index.sub %x, %y
  %7 = index.cmp ne(%6, %zero)
  return %0, %2, %4, %5, %7 : index, index, i1, i1, i1
}
