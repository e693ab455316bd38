// RUN: pyopt %s --normalize-memrefs --mlir-print-local-scope | FileCheck %s

!tiled = memref<6xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>

// CHECK: func private @fill(memref<2x4xf32>) -> memref<2x4xf32>
func.func private @fill(!tiled) -> !tiled

// CHECK-LABEL: func @through_a_call(%arg0: index) -> f32
// CHECK:      memref.alloc() {alignment = 16 : i64} : memref<2x4xf32>
// CHECK:      %[[SAME:.*]] = call @fill
// CHECK:      affine.store %{{.*}}, %[[SAME]][%arg1 floordiv 4, %arg1 mod 4] : memref<2x4xf32>
// CHECK:      %[[TILE:.*]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%arg0]
// CHECK-NEXT: %[[PLACE:.*]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%arg0]
// CHECK-NEXT: memref.load %[[SAME]][%[[TILE]], %[[PLACE]]]
func.func @through_a_call(%k: index) -> f32 {
  %one = arith.constant 1.0 : f32
  %m = memref.alloc() {alignment = 16} : !tiled
  %same = call @fill(%m) : (!tiled) -> !tiled
  affine.for %i = 0 to 5 {
    affine.store %one, %same[%i] : !tiled
  }
  %x = memref.load %same[%k] : !tiled
  memref.dealloc %m : !tiled
  return %x : f32
}

// CHECK-LABEL: func @dynamic_tiles
// CHECK:      %[[TILES:.*]] = affine.apply affine_map<(d0, d1) -> (d1 ceildiv 8)>(%c3, %arg0)
// CHECK-NEXT: %[[WIDTH:.*]] = affine.apply affine_map<(d0, d1) -> (8)>(%c3, %arg0)
// CHECK-NEXT: memref.alloc(%[[TILES]], %[[WIDTH]]) : memref<?x3x?xf32>
func.func @dynamic_tiles(%n: index) {
  %m = memref.alloc(%n) : memref<3x?xf32, affine_map<(i, j) -> (j floordiv 8, i, j mod 8)>>
  return
}

// CHECK-LABEL: func @view
// CHECK: %[[FLAT:.*]] = memref.reinterpret_cast %arg0 to offset: [0], sizes: [13], strides: [1]
// CHECK: affine.load %[[FLAT]][11] : memref<13xf32>
func.func @view(%m: memref<4x4xf32>) -> f32 {
  %v = memref.reinterpret_cast %m to offset: [6], sizes: [2, 3], strides: [4, 1]
      : memref<4x4xf32> to memref<2x3xf32, strided<[4, 1], offset: 6>>
  %x = affine.load %v[1, 1] : memref<2x3xf32, strided<[4, 1], offset: 6>>
  return %x : f32
}

// One op that needs a layout keeps those of its function's callers too.
// CHECK: func @measures(%arg0: memref<6xf32, affine_map
// CHECK: func @calls_it(%arg0: memref<6xf32, affine_map
func.func @measures(%m: !tiled) -> index {
  %rank = memref.rank %m : !tiled
  return %rank : index
}
func.func @calls_it(%m: !tiled) -> index {
  %rank = call @measures(%m) : (!tiled) -> index
  return %rank : index
}

// CHECK: func @unknown_offset(%arg0: memref<4xf32, strided<[1], offset: ?>>)
func.func @unknown_offset(%m: memref<4xf32, strided<[1], offset: ?>>) {
  return
}
