// REQUIRES: pyopt
// RUN: %python -c "import numpy; numpy.save(r'%t.npy', [3, 4])"
// RUN: pyopt --lower-to-llvm %s -o %t.mlir
// RUN: pyopt-run %t.mlir --native --input %t.npy --repeat 3 2>&1 | FileCheck %s
// RUN: pyopt-run %s --native --same-as %t.mlir | FileCheck %s --check-prefix=SAME
// RUN: not pyopt-run %t.mlir 2>&1 | FileCheck %s --check-prefix=INTERPRETED

// Each repeat starts from the same inputs, although the function works in place.
// CHECK: best of 3: {{[0-9.]+}} ms
// CHECK: result 0: memref<2xi32> = [6, 8]
// SAME: @main agrees: 6 elements in 3 runs
// INTERPRETED: use --native
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.add ins(%x, %x : tensor<2xi32>, tensor<2xi32>) outs(%x : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
