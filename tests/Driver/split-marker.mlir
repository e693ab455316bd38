// RUN: sed 's/^HERE/CUT!/' %s | pyopt --split-input-file=CUT'!' | FileCheck %s

// CHECK: @f
// CHECK: // -----
// CHECK: @f
func.func private @f()
HERE
func.func private @f()
