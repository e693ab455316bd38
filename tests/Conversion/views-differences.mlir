// REQUIRES: pyopt
// RUN: pyopt %s --fold-memref-alias-ops --expand-strided-metadata | FileCheck %s

// mlir-opt 22 crashes.
// CHECK-LABEL: @two_dynamic_parts
// CHECK: sizes: [%arg1, %arg2], strides: [%arg2, 1]
func.func @two_dynamic_parts(%m: memref<?xi32>, %r: index, %c: index) -> memref<?x?xi32> {
  %e = memref.expand_shape %m [[0, 1]] output_shape [%r, %c] : memref<?xi32> into memref<?x?xi32>
  return %e : memref<?x?xi32>
}

// mlir-opt 22 reads neighbouring rows of the source.
// CHECK-LABEL: @every_other_row
// CHECK: vector.load %reinterpret_cast
func.func @every_other_row(%m: memref<8x4xf32>, %i: index) -> vector<2x4xf32> {
  %s = memref.subview %m[0, 0] [4, 4] [2, 1] : memref<8x4xf32> to memref<4x4xf32, strided<[8, 1]>>
  %v = vector.load %s[%i, %i] : memref<4x4xf32, strided<[8, 1]>>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

// mlir-opt 22 reads the next row where the padding belongs.
// CHECK-LABEL: @past_a_row
// CHECK: vector.transfer_read %reinterpret_cast
func.func @past_a_row(%m: memref<8xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %v = vector.transfer_read %e[%i, %i], %pad : memref<2x4xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
