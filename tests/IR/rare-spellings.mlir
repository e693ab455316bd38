// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK: @set(tensor<4xf32, affine_set<(d0) : (d0 >= 0)>>)
func.func private @set(tensor<4xf32, affine_set<(d0) : (d0 >= 0)>>)

// CHECK: @comments_in_a_shape(tensor<4x8xf32>)
func.func private @comments_in_a_shape(tensor< // 2x
  4x // rows, not 3x
  8xf32>)

// CHECK: %[[ALL:.*]]:3 = "foo.three"
// CHECK: "foo.use"(%[[ALL]]#0, %[[ALL]]#2)
%a // the first: 7
, %b // the others
: 2 = "foo.three"() : () -> (i32, i32, i32)
"foo.use"(%a, %b#1) : (i32, i32) -> ()

// A name without a dot belongs to no dialect.
// CHECK: "index"()
"index"() : () -> ()
