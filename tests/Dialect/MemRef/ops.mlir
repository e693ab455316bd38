// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK: memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]> {alignment = 64 : i64}
memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]> {alignment = 64}
// CHECK: memref.global @scratch : memref<8xf32> = uninitialized
memref.global @scratch : memref<8xf32> = uninitialized
// CHECK: memref.global "private" @elsewhere : memref<f32>
memref.global "private" @elsewhere : memref<f32>
// CHECK: memref.global @mask : memref<4xi8> = sparse<2, 1>
memref.global @mask : memref<4xi8> = sparse<[[2]], [1]>

// CHECK-LABEL: func @lifetimes
func.func @lifetimes(%n: index, %x: f32) -> f32 {
  // CHECK: %alloc = memref.alloc(%arg0) {alignment = 16 : i64} : memref<?xf32>
  %heap = memref.alloc(%n) {alignment = 16} : memref<?xf32>
  // CHECK: %alloca = memref.alloca()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
  %stack = memref.alloca()[%n] : memref<4xf32, strided<[1], offset: ?>>
  // CHECK: %[[GROWN:.*]] = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
  %grown = memref.realloc %heap(%n) : memref<?xf32> to memref<?xf32>
  // CHECK: memref.dealloc %[[GROWN]] : memref<?xf32>
  memref.dealloc %grown : memref<?xf32>
  // CHECK: memref.get_global @table : memref<2xi32>
  %table = memref.get_global @table : memref<2xi32>
  // CHECK: memref.alloca_scope {
  // CHECK-NEXT: }
  memref.alloca_scope {}
  // CHECK: memref.alloca_scope -> (f32) {
  // CHECK-NEXT: memref.alloca_scope.return %arg1 : f32
  %r = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  return %r : f32
}

// CHECK-LABEL: func @elements
func.func @elements(%m: memref<4x?xf32>, %other: memref<?x8xf32>, %i: index) {
  // CHECK: %0 = memref.load %arg0[%arg2, %arg2] {nontemporal = true} : memref<4x?xf32>
  %x = memref.load %m[%i, %i] {nontemporal = true} : memref<4x?xf32>
  // CHECK: memref.store %0, %arg0[%arg2, %arg2] : memref<4x?xf32>
  memref.store %x, %m[%i, %i] {nontemporal = false} : memref<4x?xf32>
  // CHECK: memref.prefetch %arg0[%arg2, %arg2], write, locality<2>, instr : memref<4x?xf32>
  memref.prefetch %m[%i, %i], write, locality<2>, instr : memref<4x?xf32>
  // CHECK: memref.atomic_rmw maximumf %0, %arg0[%arg2, %arg2] : (f32, memref<4x?xf32>) -> f32
  %old = memref.atomic_rmw "maximumf" %x, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  // CHECK: memref.generic_atomic_rmw %arg0[%arg2, %arg2] : memref<4x?xf32> {
  // CHECK-NEXT: ^bb0(%arg3: f32):
  // CHECK-NEXT: memref.atomic_yield %0 : f32
  %older = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %x : f32
  }
  // CHECK: memref.copy %arg0, %arg1 : memref<4x?xf32> to memref<?x8xf32>
  memref.copy %m, %other : memref<4x?xf32> to memref<?x8xf32>
  return
}

// CHECK-LABEL: func @metadata
func.func @metadata(%m: memref<4x?xf32>, %any: memref<*xf32>, %i: index) {
  // CHECK: %dim = memref.dim %arg0, %arg2 : memref<4x?xf32>
  %size = memref.dim %m, %i : memref<4x?xf32>
  // CHECK: memref.rank %arg1 : memref<*xf32>
  %rank = memref.rank %any : memref<*xf32>
  // CHECK: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0
  %all:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  // CHECK: %intptr = memref.extract_aligned_pointer_as_index %arg1 : memref<*xf32> -> index
  %address = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  // CHECK: %assume_align = memref.assume_alignment %arg0, 32 : memref<4x?xf32>
  %aligned = memref.assume_alignment %m, 32 : memref<4x?xf32>
  // CHECK: memref.distinct_objects %arg0, %base_buffer : memref<4x?xf32>, memref<f32>
  %apart:2 = memref.distinct_objects %m, %all#0 : memref<4x?xf32>, memref<f32>
  return
}

// CHECK-LABEL: func @views
func.func @views(%m: memref<6x8xf32>, %bytes: memref<256xi8>, %shape: memref<1xi32>, %i: index) {
  // CHECK: %cast = memref.cast %arg0 : memref<6x8xf32> to memref<?x8xf32, strided<[?, 1], offset: ?>>
  %0 = memref.cast %m : memref<6x8xf32> to memref<?x8xf32, strided<[?, 1], offset: ?>>
  // CHECK: %memspacecast = memref.memory_space_cast %arg0 : memref<6x8xf32> to memref<6x8xf32, 2>
  %1 = memref.memory_space_cast %m : memref<6x8xf32> to memref<6x8xf32, 2>
  // CHECK: %subview = memref.subview %arg0[2, 1] [1, 3] [1, 2] : memref<6x8xf32> to memref<3xf32, strided<[2], offset: 17>>
  %2 = memref.subview %m[2, 1] [1, 3] [1, 2] : memref<6x8xf32> to memref<3xf32, strided<[2], offset: 17>>
  // CHECK: %expand_shape = memref.expand_shape %subview {{\[\[}}0, 1]] output_shape [3, 1]
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [3, 1]
      : memref<3xf32, strided<[2], offset: 17>> into memref<3x1xf32, strided<[2, 2], offset: 17>>
  // CHECK: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<6x8xf32> into memref<48xf32>
  %4 = memref.collapse_shape %m [[0, 1]] : memref<6x8xf32> into memref<48xf32>
  // CHECK: %reshape = memref.reshape %arg0(%arg2) : (memref<6x8xf32>, memref<1xi32>) -> memref<?xf32>
  %5 = memref.reshape %m(%shape) : (memref<6x8xf32>, memref<1xi32>) -> memref<?xf32>
  // CHECK: %view = memref.view %arg1[%arg3][%arg3] : memref<256xi8> to memref<?x2xf64>
  %6 = memref.view %bytes[%i][%i] : memref<256xi8> to memref<?x2xf64>
  // CHECK: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg3], sizes: [5], strides: [9]
  %7 = memref.reinterpret_cast %m to offset: [%i], sizes: [5], strides: [9]
      : memref<6x8xf32> to memref<5xf32, strided<[9], offset: ?>>
  return
}

// A transpose's layout may be strided, a map or implicit.
// CHECK-LABEL: func @transposes
func.func @transposes(%m: memref<6x8xf32>) {
  // CHECK: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<6x8xf32> to memref<8x6xf32, strided<[1, 8]>>
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<6x8xf32> to memref<8x6xf32, strided<[1, 8]>>
  // CHECK: memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<6x8xf32> to memref<8x6xf32, #map>
  %1 = memref.transpose %m (i, j) -> (j, i) : memref<6x8xf32> to memref<8x6xf32, affine_map<(i, j) -> (j * 8 + i)>>
  // CHECK: memref.transpose %transpose (d0, d1) -> (d1, d0) : memref<8x6xf32, strided<[1, 8]>> to memref<6x8xf32>
  %2 = memref.transpose %0 (i, j) -> (j, i) : memref<8x6xf32, strided<[1, 8]>> to memref<6x8xf32>
  return
}

// CHECK-LABEL: func.func @dma(
func.func @dma(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %t: memref<i32>, %i: index) {
  // CHECK-NEXT: memref.dma_start %{{.*}}[%{{.*}}, %{{.*}}], %{{.*}}[%{{.*}}], %{{.*}}, %{{.*}}[] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  memref.dma_start %a[%i, %i], %b[%i], %i, %t[] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  // CHECK-NEXT: memref.dma_start %{{.*}}[%{{.*}}, %{{.*}}], %{{.*}}[%{{.*}}], %{{.*}}, %{{.*}}[], %{{.*}}, %{{.*}} : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  memref.dma_start %a[%i, %i], %b[%i], %i, %t[], %i, %i : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  // CHECK-NEXT: memref.dma_wait %{{.*}}[], %{{.*}} : memref<i32>
  memref.dma_wait %t[], %i : memref<i32>
  return
}
