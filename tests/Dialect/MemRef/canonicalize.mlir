// RUN: pyopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func @constant_sizes
// CHECK-NEXT: %alloc = memref.alloc(%arg0) {alignment = 8 : i64} : memref<3x?xf32>
// CHECK-NEXT: memref.cast %alloc : memref<3x?xf32> to memref<?x?xf32>
// CHECK-NEXT: %view = memref.view %arg1[%arg0][] : memref<64xi8> to memref<3xf32>
// CHECK-NEXT: memref.cast %view
func.func @constant_sizes(%n: index, %bytes: memref<64xi8>) -> (memref<?x?xf32>, memref<?xf32>) {
  %c3 = arith.constant 3 : index
  %0 = memref.alloc(%c3, %n) {alignment = 8} : memref<?x?xf32>
  %1 = memref.view %bytes[%n][%c3] : memref<64xi8> to memref<?xf32>
  return %0, %1 : memref<?x?xf32>, memref<?xf32>
}

// CHECK-LABEL: func @unread_buffers
// CHECK-NEXT: %alloc = memref.alloc() : memref<2xf32>
// CHECK-NEXT: memref.store %alloc, %arg1[]
// CHECK-NEXT: return
func.func @unread_buffers(%x: f32, %holder: memref<memref<2xf32>>) {
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %escapes = memref.alloc() : memref<2xf32>
  memref.store %escapes, %holder[] : memref<memref<2xf32>>
  return
}

// CHECK-LABEL: func @access_through_casts
// CHECK-NEXT: %0 = memref.load %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT: memref.store %0, %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: memref.dealloc %arg0
// CHECK-NEXT: return
func.func @access_through_casts(%m: memref<4xf32>, %other: memref<?xf32>, %i: index) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %x = memref.load %0[%i] : memref<?xf32>
  memref.store %x, %0[%i] : memref<?xf32>
  memref.copy %0, %other : memref<?xf32> to memref<?xf32>
  memref.copy %0, %m : memref<?xf32> to memref<4xf32>
  memref.dealloc %0 : memref<?xf32>
  return
}

// CHECK-LABEL: func @casts_there_and_back
// CHECK-NEXT: return %arg0, %arg0
func.func @casts_there_and_back(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<4xf32>
  %2 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<4xf32, 1> to memref<4xf32>
  return %1, %3 : memref<4xf32>, memref<4xf32>
}

// CHECK-LABEL: func @sizes
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: return %arg2, %arg1, %c3
func.func @sizes(%m: memref<9x9x9xf32>, %a: index, %b: index) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %0 = memref.subview %m[0, 0, 0] [%a, 1, %b] [1, 1, 1] : memref<9x9x9xf32> to memref<?x?xf32, strided<[81, 1]>>
  %1 = memref.alloc(%a) : memref<2x?xf32>
  %of_subview = memref.dim %0, %c1 : memref<?x?xf32, strided<[81, 1]>>
  %of_alloc = memref.dim %1, %c1 : memref<2x?xf32>
  %rank = memref.rank %m : memref<9x9x9xf32>
  return %of_subview, %of_alloc, %rank : index, index, index
}

// The size is read before the store changes it.
// CHECK-LABEL: func @size_of_reshape
// CHECK-NEXT: %0 = memref.load %arg1[%arg2]
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: memref.store
// CHECK-NEXT: return %1
func.func @size_of_reshape(%m: memref<?xf32>, %shape: memref<2xi32>, %i: index, %x: i32) -> index {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
  memref.store %x, %shape[%i] : memref<2xi32>
  %size = memref.dim %0, %i : memref<?x?xf32>
  return %size : index
}

// CHECK-LABEL: func @known_metadata
// CHECK-DAG: %c5 = arith.constant 5 : index
// CHECK-DAG: %c2 = arith.constant 2 : index
// CHECK: memref.extract_strided_metadata %arg0
// CHECK-NEXT: return %offset, %c5, %c2
func.func @known_metadata(%m: memref<5xf32, strided<[?], offset: ?>>) -> (index, index, index) {
  %0 = memref.cast %m : memref<5xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[2], offset: ?>>
  %all:4 = memref.extract_strided_metadata %0 : memref<?xf32, strided<[2], offset: ?>> -> memref<f32>, index, index, index
  return %all#1, %all#2, %all#3 : index, index, index
}

// CHECK-LABEL: func @reassembled
// CHECK-NEXT: return %arg0
func.func @reassembled(%m: memref<?xf32, strided<[?], offset: ?>>) -> memref<?xf32, strided<[?], offset: ?>> {
  %all:4 = memref.extract_strided_metadata %m : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %all#0 to offset: [%all#1], sizes: [%all#2], strides: [%all#3]
      : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %0 : memref<?xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: func @reinterpret_twice
// CHECK-NEXT: memref.reinterpret_cast %arg0 to offset: [0], sizes: [3], strides: [1] : memref<8xf32> to memref<3xf32, strided<[1]>>
// CHECK-NEXT: memref.cast
func.func @reinterpret_twice(%m: memref<8xf32>) -> memref<?xf32> {
  %c3 = arith.constant 3 : index
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [2], strides: [2] : memref<8xf32> to memref<2xf32, strided<[2], offset: 2>>
  %1 = memref.reinterpret_cast %0 to offset: [0], sizes: [%c3], strides: [1] : memref<2xf32, strided<[2], offset: 2>> to memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: func @subview_of_cast
// CHECK-NEXT: memref.subview %arg0[2, 0] [1, 3] [1, 1] : memref<4x6xf32> to memref<3xf32, strided<[1], offset: 12>>
// CHECK-NEXT: memref.cast
func.func @subview_of_cast(%m: memref<4x6xf32>) -> memref<?xf32, strided<[1], offset: ?>> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x?xf32>
  %1 = memref.subview %0[%c2, 0] [1, %c3] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  return %1 : memref<?xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func @subview_of_everything
// CHECK-NEXT: memref.cast %arg0 : memref<4x6xf32> to memref<4x6xf32, strided<[6, 1]>>
func.func @subview_of_everything(%m: memref<4x6xf32>) -> memref<4x6xf32, strided<[6, 1]>> {
  %0 = memref.subview %m[0, 0] [4, 6] [1, 1] : memref<4x6xf32> to memref<4x6xf32, strided<[6, 1]>>
  return %0 : memref<4x6xf32, strided<[6, 1]>>
}

// CHECK-LABEL: func @reshapes_of_casts
// CHECK-NEXT: memref.collapse_shape %arg0 {{.*}} : memref<4x6xf32> into memref<24xf32>
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.expand_shape %arg0 {{.*}} output_shape [2, 2, 6] : memref<4x6xf32> into memref<2x2x6xf32>
// CHECK-NEXT: memref.cast
func.func @reshapes_of_casts(%m: memref<4x6xf32>) -> (memref<?xf32>, memref<?x2x6xf32>) {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x6xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %2 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%c2, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  return %1, %2 : memref<?xf32>, memref<?x2x6xf32>
}

// The two permutations do not commute, and the sizes cannot tell the two orders apart.
// CHECK-LABEL: func @transpose_twice
// CHECK-NEXT: memref.transpose %arg0 (d0, d1, d2) -> (d1, d2, d0)
// CHECK-NEXT: return
func.func @transpose_twice(%m: memref<2x2x2xf32>) -> memref<2x2x2xf32, strided<[2, 1, 4]>> {
  %0 = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x2x2xf32> to memref<2x2x2xf32, strided<[2, 4, 1]>>
  %1 = memref.transpose %0 (i, j, k) -> (i, k, j) : memref<2x2x2xf32, strided<[2, 4, 1]>> to memref<2x2x2xf32, strided<[2, 1, 4]>>
  return %1 : memref<2x2x2xf32, strided<[2, 1, 4]>>
}

// CHECK-LABEL: func @transpose_twice_in_the_other_order
// CHECK-NEXT: memref.transpose %arg0 (d0, d1, d2) -> (d2, d0, d1)
// CHECK-NEXT: return
func.func @transpose_twice_in_the_other_order(%m: memref<2x2x2xf32>) -> memref<2x2x2xf32, strided<[1, 4, 2]>> {
  %0 = memref.transpose %m (i, j, k) -> (i, k, j) : memref<2x2x2xf32> to memref<2x2x2xf32, strided<[4, 1, 2]>>
  %1 = memref.transpose %0 (i, j, k) -> (j, i, k) : memref<2x2x2xf32, strided<[4, 1, 2]>> to memref<2x2x2xf32, strided<[1, 4, 2]>>
  return %1 : memref<2x2x2xf32, strided<[1, 4, 2]>>
}

// CHECK-LABEL: func @transpose_there_and_back
// CHECK-NEXT: return %arg0
func.func @transpose_there_and_back(%m: memref<2x3x4xf32>) -> memref<2x3x4xf32> {
  %0 = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %1 = memref.transpose %0 (j, k, i) -> (i, j, k) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32>
  return %1 : memref<2x3x4xf32>
}

// Without the cast, the result would need another type.
// CHECK-LABEL: func @transpose_keeps_cast
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.transpose %cast
func.func @transpose_keeps_cast(%m: memref<4x2xf32>) -> memref<?x?xf32, strided<[1, ?]>> {
  %0 = memref.cast %m : memref<4x2xf32> to memref<?x?xf32>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  return %1 : memref<?x?xf32, strided<[1, ?]>>
}

// Only the scope that frees nothing, and the one that ends with the function, can go.
// CHECK-LABEL: func @scopes
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.alloca_scope
// CHECK: }
// CHECK-NEXT: memref.alloca() : memref<i8>
func.func @scopes(%m: memref<f32>, %x: f32) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  }
  memref.alloca_scope {
    %0 = memref.alloca() : memref<f32>
    "user.keep"(%0) : (memref<f32>) -> ()
  }
  memref.alloca_scope {
    %0 = memref.alloca() : memref<i8>
    "user.keep"(%0) : (memref<i8>) -> ()
  }
  return
}

// CHECK-LABEL: func @hoisted_alloca
// CHECK-NEXT: memref.alloca(%arg1)
// CHECK-NEXT: scf.if
func.func @hoisted_alloca(%c: i1, %n: index) {
  scf.if %c {
    memref.alloca_scope {
      %0 = memref.alloca(%n) : memref<?xf32>
      "user.keep"(%0) : (memref<?xf32>) -> ()
    }
  }
  return
}
