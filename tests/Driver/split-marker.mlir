// RUN: echo 'module @first {} CUT module @second {}' | pyopt --split-input-file=CUT | FileCheck %s

// CHECK: module @first
// CHECK: // -----
// CHECK: module @second
