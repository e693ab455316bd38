// REQUIRES: pyopt
// RUN: not pyopt-translate --mlir-to-llvmir %s 2>&1 | FileCheck %s

// CHECK: :6:3: error: 'omp.parallel' op cannot be translated: pyopt does not know the clause of 'proc_bind_kind'
llvm.func @main() {
  "omp.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>, proc_bind_kind = #omp<procbindkind close>}> ({
    omp.terminator
  }) : () -> ()
  llvm.return
}
