// A buffer that a loop allocates cannot be the out param: an iteration may read the one before's.
// mlir-opt 22 makes them one, and this then gives 32.
// REQUIRES: pyopt
// RUN: pyopt %s --buffer-results-to-out-params=hoist-static-allocs | pyopt-run - | FileCheck %s
// CHECK: i32 = 13

func.func private @fibonacci(%n: index) -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %first = memref.alloca() : memref<2xi32>
  linalg.fill ins(%one : i32) outs(%first : memref<2xi32>)
  cf.br ^loop(%c0, %first : index, memref<2xi32>)
^loop(%i: index, %old: memref<2xi32>):
  %new = memref.alloc() : memref<2xi32>
  %b = memref.load %old[%c1] : memref<2xi32>
  memref.store %b, %new[%c0] : memref<2xi32>
  %a = memref.load %old[%c0] : memref<2xi32>
  %sum = arith.addi %a, %b : i32
  memref.store %sum, %new[%c1] : memref<2xi32>
  %next = arith.addi %i, %c1 : index
  %again = arith.cmpi slt, %next, %n : index
  cf.cond_br %again, ^loop(%next, %new : index, memref<2xi32>), ^end
^end:
  return %new : memref<2xi32>
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %m = call @fibonacci(%c5) : (index) -> memref<2xi32>
  %x = memref.load %m[%c1] : memref<2xi32>
  return %x : i32
}
