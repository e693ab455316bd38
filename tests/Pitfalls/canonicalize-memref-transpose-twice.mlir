// REQUIRES: pyopt
// RUN: pyopt --canonicalize %s -o %t
// RUN: pyopt-run %s --same-as %t
// RUN: FileCheck %s --input-file %t

// mlir-opt 22: correct
// Right: fold into one memref.transpose with (i, j, k) -> (j, k, i); the two permutations do not commute
// CHECK: memref.transpose
// CHECK-NOT: memref.transpose

func.func @main(%x: memref<2x3x4xf32>) -> memref<3x4x2xf32, strided<[4, 1, 12]>> {
  %first = memref.transpose %x (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %second = memref.transpose %first (i, j, k) -> (i, k, j) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %second : memref<3x4x2xf32, strided<[4, 1, 12]>>
}
