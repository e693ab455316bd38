// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s

memref.global @numbers : memref<4xi32> = dense<[1, 2, 3, 4]>

!tail = memref<3xi32, strided<[1], offset: 1>>
!transposed = memref<2x2xi32, strided<[1, 2]>>

func.func @main() -> (memref<4xi32>, !transposed, memref<6xi8>, memref<3xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.get_global @numbers : memref<4xi32>

  // The operands overlap, so each iteration sees what the one before has stored.
  // CHECK: result 0: memref<4xi32> = [1, 3, 6, 10]
  %head = memref.subview %m[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %tail = memref.subview %m[1] [3] [1] : memref<4xi32> to !tail
  linalg.add ins(%head, %tail : memref<3xi32, strided<[1]>>, !tail) outs(%tail : !tail)

  // CHECK: result 1: memref<2x2xi32, strided<[1, 2]>> =
  // CHECK-NEXT: [1, 6],
  // CHECK-NEXT: [3, 10]
  %square = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  %transposed = memref.transpose %square (i, j) -> (j, i) : memref<2x2xi32> to !transposed

  // CHECK: result 2: memref<6xi8> = [?, -128, 63, -128, 63, ?]
  %bytes = memref.alloc() : memref<6xi8>
  %floats = memref.view %bytes[%c1][] : memref<6xi8> to memref<2xbf16>
  %one = arith.constant 1.0 : bf16
  linalg.fill ins(%one : bf16) outs(%floats : memref<2xbf16>)

  // CHECK: result 3: memref<3xi32> = [20, ?, ?]
  // CHECK: result 4: i32 = 180
  %zero = arith.constant 0 : i32
  %unit = arith.constant 1 : i32
  %total = memref.alloc() : memref<1xi32>
  memref.store %zero, %total[%c0] : memref<1xi32>
  %product = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%unit) -> i32 {
    %x = memref.load %m[%i] : memref<4xi32>
    %old = memref.atomic_rmw addi %x, %total[%c0] : (i32, memref<1xi32>) -> i32
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %ab = arith.muli %a, %b : i32
      scf.reduce.return %ab : i32
    }
  }
  %grown = memref.realloc %total : memref<1xi32> to memref<3xi32>

  return %m, %transposed, %bytes, %grown, %product
      : memref<4xi32>, !transposed, memref<6xi8>, memref<3xi32>, i32
}
