// RUN: pyopt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics \
// RUN:   --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// Regions with the very same text still have their own values and locations.
// CHECK-LABEL: @first
// CHECK-LABEL: @second
// CHECK:       ^bb0(%[[X:.*]]: i32 loc("{{.*}}":16:20)):
// CHECK-NEXT:    arith.addi %[[X]], %arg1 : i32 loc("{{.*}}":16:35)
func.func @first(%y: i32) {
  "my.op"() ({^bb0(%x: i32): %s = arith.addi %x, %y : i32}) : () -> ()
  "my.op"() ({^bb0(%x: i32): %s = arith.addi %x, %y : i32}) : () -> ()
  return
}

func.func @second(%unused: i32, %y: i32) {
  "my.op"() ({^bb0(%x: i32): %s = arith.addi %x, %y : i32}) : () -> ()
  return
}

// -----

func.func @fine(%y: i32) {
  "my.op"() ({^bb0: "my.use"(%y) : (i32) -> ()}) : () -> ()
  "my.op"() ({^bb0: "my.use"(%y) : (i32) -> ()}) : () -> ()
  return
}

// expected-note @below {{prior use here}}
func.func @other_type(%y: f32) {
  // expected-error @below {{expects different type than prior uses}}
  "my.op"() ({^bb0: "my.use"(%y) : (i32) -> ()}) : () -> ()
  return
}

// -----

"my.op"() ({^bb0: %a = "my.def"() : () -> i32}) : () -> ()
"my.op"() ({^bb0: %a = "my.def"() : () -> i32}) : () -> ()
// expected-note @below {{previously defined here}}
%a = "my.def"() : () -> i32
// expected-error @below {{redefinition of SSA value '%a'}}
"my.op"() ({^bb0: %a = "my.def"() : () -> i32}) : () -> ()

// -----

// A use before its definition stays inside each region.
// CHECK-COUNT-3: %0 = "my.loop"(%0)
"my.op"() ({^bb0: %a = "my.loop"(%a) : (i32) -> i32}) : () -> ()
"my.op"() ({^bb0: %a = "my.loop"(%a) : (i32) -> i32}) : () -> ()
"my.op"() ({^bb0: %a = "my.loop"(%a) : (i32) -> i32}) : () -> ()
