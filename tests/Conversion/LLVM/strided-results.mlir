// REQUIRES: pyopt
// RUN: pyopt %s --convert-bufferization-to-memref | pyopt-run - | FileCheck %s
// RUN: pyopt-run %s --native | FileCheck %s

// A copy keeps a layout that a new buffer would not have.
// CHECK: result 0: {{.*}} = [2, 4]
// CHECK: result 1: {{.*}} = [6, 5, 4]
// CHECK: result 2: {{.*}} =
// CHECK-NEXT: [1, 3],
// CHECK-NEXT: [4, 6]
!odd = memref<2xi32, strided<[2], offset: 1>>
!reversed = memref<?xi32, strided<[-1], offset: ?>>
!rows = memref<2x?xi32, strided<[?, 2]>>
memref.global "private" @g : memref<6xi32> = dense<[1, 2, 3, 4, 5, 6]>
func.func @main() -> (!odd, !reversed, !rows) {
  %g = memref.get_global @g : memref<6xi32>
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %a = memref.subview %g[1] [2] [2] : memref<6xi32> to !odd
  %b = memref.subview %g[%c5] [%c3] [-1] : memref<6xi32> to !reversed
  %c = memref.reinterpret_cast %g to offset: [0], sizes: [2, %c2], strides: [%c3, 2] : memref<6xi32> to !rows
  %x = bufferization.clone %a : !odd to !odd
  %y = bufferization.clone %b : !reversed to !reversed
  %z = bufferization.clone %c : !rows to !rows
  return %x, %y, %z : !odd, !reversed, !rows
}
