// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @transpose_of_cast
// CHECK-NEXT: memref.transpose %arg0
func.func @transpose_of_cast(%m: memref<4x2xf32, strided<[2, 1]>>) -> memref<2x4xf32, strided<[1, 2]>> {
  %0 = memref.cast %m : memref<4x2xf32, strided<[2, 1]>> to memref<4x2xf32>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<4x2xf32> to memref<2x4xf32, strided<[1, 2]>>
  return %1 : memref<2x4xf32, strided<[1, 2]>>
}

// No type can hold a negative size, and no static offset may be negative.
// CHECK-LABEL: func @negative_constants
// CHECK: memref.view %arg0[%arg1][%c-1] : memref<?xi8> to memref<?xf32>
// CHECK: memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [2]
func.func @negative_constants(%m: memref<?xi8>, %i: index) -> (memref<?xf32>, memref<2xi8, strided<[1], offset: ?>>) {
  %n = arith.constant -1 : index
  %0 = memref.view %m[%i][%n] : memref<?xi8> to memref<?xf32>
  %1 = memref.reinterpret_cast %m to offset: [%n], sizes: [2], strides: [1] : memref<?xi8> to memref<2xi8, strided<[1], offset: ?>>
  return %0, %1 : memref<?xf32>, memref<2xi8, strided<[1], offset: ?>>
}

// Equal types with a `?` in the layout may still be different views.
// CHECK-LABEL: func @same_type_other_elements
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast
// CHECK-NEXT: %subview = memref.subview
// CHECK-NEXT: return %reinterpret_cast, %subview
!any_stride = memref<4xf32, strided<[?]>>
!any_offset = memref<4xf32, affine_map<(i)[offset] -> (i + offset)>>
func.func @same_type_other_elements(%a: !any_stride, %b: !any_offset, %n: index) -> (!any_stride, !any_offset) {
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [%n] : !any_stride to !any_stride
  %1 = memref.subview %b[%n] [4] [1] : !any_offset to !any_offset
  return %0, %1 : !any_stride, !any_offset
}

// A direct cast would not verify.
// CHECK-LABEL: func @contradictory_casts
// CHECK-NEXT: memref.cast %arg0
// CHECK-NEXT: memref.cast %cast
func.func @contradictory_casts(%m: memref<4xf32>) -> memref<8xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<8xf32>
  return %1 : memref<8xf32>
}
