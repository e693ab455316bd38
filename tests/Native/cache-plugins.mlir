// The cache keeps nothing that depends on a plugin.
// REQUIRES: pyopt
// DEFINE: %{run} = pyopt-run --load-pass-plugin=%S/Inputs/units.py --native %s
// RUN: env BITS=8 %{run} --entry op | FileCheck %s -DN=8
// RUN: env BITS=32 %{run} --entry op | FileCheck %s -DN=32
// RUN: env BITS=8 %{run} --entry type | FileCheck %s -DN=0
// RUN: env BITS=32 %{run} --entry type | FileCheck %s -DN=1

// CHECK: result 0: index = [[N]]{{$}}

func.func @op() -> index {
  %bits = units.bits
  return %bits : index
}

// Copies one word of ones over zeros, and gives the second byte.
func.func @type() -> index {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %zeros = memref.alloca() {alignment = 4} : memref<4xi8>
  %ones = memref.alloca() {alignment = 4} : memref<4xi8>
  linalg.fill ins(%zero : i8) outs(%zeros : memref<4xi8>)
  linalg.fill ins(%one : i8) outs(%ones : memref<4xi8>)
  %from = memref.view %ones[%c0][] : memref<4xi8> to memref<!units.word>
  %to = memref.view %zeros[%c0][] : memref<4xi8> to memref<!units.word>
  %word = memref.load %from[] : memref<!units.word>
  memref.store %word, %to[] : memref<!units.word>
  %byte = affine.load %zeros[1] : memref<4xi8>
  %result = arith.index_cast %byte : i8 to index
  return %result : index
}
