// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// An unknown op may pass its operand to the block, so the argument must stay.
// CHECK-LABEL: func @unknown_branch_keeps_arguments
// CHECK: ^bb1(%{{.*}}: i32):
func.func @unknown_branch_keeps_arguments(%x: i32) {
  "my.jump"(%x)[^exit] : (i32) -> ()
^exit(%unused: i32):
  return
}
