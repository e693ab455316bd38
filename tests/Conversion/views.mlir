// RUN: pyopt %s --fold-memref-alias-ops --affine-fold-memref-alias-ops \
// RUN:   | FileCheck %s --check-prefix=FOLD
// RUN: pyopt %s --memref-expand --expand-strided-metadata | FileCheck %s

!window = memref<2x2xf32, strided<[16, 3], offset: ?>>

// CHECK-LABEL: @window
// CHECK: memref.reinterpret_cast %base_buffer to offset: [%{{.*}}], sizes: [2, 2], strides: [16, 3]
// FOLD-LABEL: @window
// FOLD-NOT: memref.subview
// FOLD: memref.load %arg0
// FOLD: affine.store %{{.*}}, %arg0
func.func @window(%m: memref<8x8xf32>, %i: index) {
  %view = memref.subview %m[%i, 1] [2, 2] [2, 3] : memref<8x8xf32> to !window
  %x = memref.load %view[%i, %i] : !window
  affine.store %x, %view[1, %i] : !window
  return
}

// CHECK-LABEL: @reshapes
// CHECK: sizes: [%{{.*}}, 4], strides: [4, 1]
// CHECK: sizes: [32], strides: [1]
// FOLD-LABEL: @reshapes
// FOLD: affine.linearize_index [%arg2, %arg2] by (%arg2, 4)
// FOLD-NEXT: vector.transfer_read %arg0
// FOLD: affine.delinearize_index %arg2 into (4, 8)
// FOLD-NEXT: vector.store %{{.*}}, %arg1
func.func @reshapes(%a: memref<?xf32>, %b: memref<4x8xf32>, %i: index, %pad: f32) {
  %rows = memref.expand_shape %a [[0, 1]] output_shape [%i, 4] : memref<?xf32> into memref<?x4xf32>
  %v = vector.transfer_read %rows[%i, %i], %pad {in_bounds = [true]} : memref<?x4xf32>, vector<2xf32>
  %flat = memref.collapse_shape %b [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  vector.store %v, %flat[%i] : memref<32xf32>, vector<2xf32>
  return
}

// CHECK-LABEL: @stride_of_allocation
// CHECK-NEXT: return %arg0
func.func @stride_of_allocation(%n: index) -> index {
  %m = memref.alloc(%n) : memref<4x?xf32>
  %all:6 = memref.extract_strided_metadata %m
    : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  return %all#4 : index
}

// CHECK-LABEL: @sizes_in_memory
// CHECK: %[[SIZE:.*]] = memref.load %arg1[%c1]
// CHECK: sizes: [3, %[[SIZE]]]
func.func @sizes_in_memory(%m: memref<*xf32>, %shape: memref<2xindex>) -> memref<3x?xf32> {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<2xindex>) -> memref<3x?xf32>
  return %r : memref<3x?xf32>
}
