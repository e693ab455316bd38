// RUN: pyopt %s --allow-unregistered-dialect | pyopt --allow-unregistered-dialect | FileCheck %s

// Values and blocks may be used before they are defined, and get new names.
// CHECK-LABEL: func.func @forward(%arg0: i32) -> i32
// CHECK-NEXT:    "my.jump"()[^bb2]
// CHECK-NEXT:  ^bb1: // pred: ^bb2
// CHECK-NEXT:    return %0#1 : i32
// CHECK-NEXT:  ^bb2: // pred: ^bb0
// CHECK-NEXT:    %0:2 = "my.pair"(%arg0)
func.func @forward(%x: i32) -> i32 {
  "my.jump"()[^define] : () -> ()
^use:
  return %second : i32
^define:
  %first, %second = "my.pair"(%x) : (i32) -> (i32, i32)
  "my.jump"()[^use] : () -> ()
}
