// RUN: pyopt %s --cse --mlir-print-assume-verified --mlir-disable-diagnostic-notes \
// RUN:   --mlir-print-stacktrace-on-diagnostic=false | FileCheck %s
// RUN: pyopt %s --mlir-print-unique-ssa-ids | FileCheck %s --check-prefix=UNIQUE
// RUN: pyopt %s --cse -o %t --mlir-pass-statistics --mlir-pass-statistics-display=list 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STATISTICS
// RUN: pyopt %s -p 'builtin.module(cse,func.func(cse))' -o %t --mlir-timing \
// RUN:   --mlir-timing-display=list 2>&1 | FileCheck %s --check-prefix=LIST
// RUN: pyopt %s --mlir-elide-elementsattrs-if-larger=010 | FileCheck %s --check-prefix=OCTAL

// CHECK: @f(%arg0: i1)
// CHECK: @g(%arg0: i1)
// UNIQUE: @f(%arg1: i1)
// UNIQUE: @g(%arg0: i1)
// STATISTICS: ... Pass statistics report ...
// LIST: CSE
// LIST-NOT: CSE
// LIST: Rest
// OCTAL: dense_resource<__elided__>
func.func @f(%x: i1) {
  return
}
func.func @g(%x: i1) attributes {nine = dense<[1, 2, 3, 4, 5, 6, 7, 8, 9]> : tensor<9xi8>} {
  return
}
