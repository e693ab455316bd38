// RUN: pyopt %s --inline | FileCheck %s

// Calls deep in a chain wait for its top, but are inlined even if their function never gets there.

func.func private @f0(%x: i32) -> i32 { return %x : i32 }
func.func private @f1(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f0(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f2(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f1(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f3(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f2(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f4(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f3(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f5(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f4(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f6(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f5(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f7(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f6(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f8(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f7(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f9(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f8(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f10(%x: i32) -> i32 attributes {no_inline} {
  %y = arith.muli %x, %x : i32
  %r = call @f9(%y) : (i32) -> i32
  return %r : i32
}
func.func private @f11(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @f10(%y) : (i32) -> i32
  return %r : i32
}

// CHECK-NOT: func.func private @f{{[0-9]}}(
// CHECK: func.func private @f10
// CHECK-COUNT-10: arith.muli
// CHECK-NEXT: return
// CHECK-NOT: func.func private
// CHECK: func.func @main
// CHECK-NEXT: arith.muli
// CHECK-NEXT: call @f10
func.func @main(%x: i32) -> i32 {
  %r = call @f11(%x) : (i32) -> i32
  return %r : i32
}
