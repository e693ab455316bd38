// RUN: pyopt %s --scf-parallel-loop-fusion | FileCheck %s
// RUN: pyopt %s --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,3 --mlir-print-local-scope | FileCheck %s --check-prefix=TILE
// RUN: pyopt %s --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4,3 no-min-max-bounds' | FileCheck %s --check-prefix=GUARD
// RUN: not pyopt %s --scf-parallel-loop-tiling=parallel-loop-tile-sizes=0 2>&1 | FileCheck %s --check-prefix=ZERO

// ZERO: error: tile size cannot be 0

// CHECK-LABEL: func @chain
// CHECK:      %[[R:.*]]:2 = scf.parallel (%[[I:.*]], %[[J:.*]]) = {{.*}} init (%arg1, %arg1)
// CHECK-NEXT:   memref.store %arg1, %alloc[%[[I]], %[[J]]]
// CHECK-NEXT:   %[[X:.*]] = memref.load %alloc[%[[I]], %[[J]]]
// CHECK-NEXT:   %[[Y:.*]] = memref.load %arg0[%[[J]], %[[I]]]
// CHECK-NEXT:   scf.reduce(%[[X]], %[[Y]] : i32, i32)
// CHECK:          arith.addi
// CHECK:          arith.muli
// CHECK:      return %[[R]]#0, %[[R]]#1

// TILE-LABEL: func @chain
// TILE:      scf.parallel (%[[ROW:.*]], %[[COLUMN:.*]]) = (%c0, %c0) to (%c8, %c8) step (%[[HEIGHT:.*]], %[[WIDTH:.*]]) {
// TILE-NEXT:   %[[LEFT:.*]] = affine.min affine_map<(d0, d1, d2) -> (d0, d1 - d2)>(%[[WIDTH]], %c8, %[[COLUMN]])
// TILE-NEXT:   scf.parallel (%[[I:.*]], %[[J:.*]]) = ({{.*}}) to (%[[HEIGHT]], %[[LEFT]]) step (%c1, %c1)
// TILE-NEXT:     arith.addi %[[I]], %[[ROW]]
// TILE-NEXT:     arith.addi %[[J]], %[[COLUMN]]
// TILE:      scf.parallel {{.*}} step (%c1, %c1) init

// GUARD-LABEL: func @chain
// GUARD-NOT:   affine.min
// GUARD:       arith.cmpi ult, %{{.*}}, %c8
// GUARD:       arith.cmpi ult, %{{.*}}, %c8
// GUARD:       scf.if
// GUARD-NEXT:    memref.store
func.func @chain(%a: memref<8x8xi32>, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = memref.alloc() : memref<8x8xi32>
  scf.parallel (%i, %j) = (%c0, %c0) to (%c8, %c8) step (%c1, %c1) {
    memref.store %x, %t[%i, %j] : memref<8x8xi32>
  }
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%c8, %c8) step (%c1, %c1) init (%x) -> i32 {
    %v = memref.load %t[%i, %j] : memref<8x8xi32>
    scf.reduce(%v : i32) {
    ^bb0(%p: i32, %q: i32):
      %r = arith.addi %p, %q : i32
      scf.reduce.return %r : i32
    }
  }
  %product = scf.parallel (%i, %j) = (%c0, %c0) to (%c8, %c8) step (%c1, %c1) init (%x) -> i32 {
    %v = memref.load %a[%j, %i] : memref<8x8xi32>
    scf.reduce(%v : i32) {
    ^bb0(%p: i32, %q: i32):
      %r = arith.muli %p, %q : i32
      scf.reduce.return %r : i32
    }
  }
  return %sum, %product : i32, i32
}

// The vectors of different iterations do not overlap.
// CHECK-LABEL: func @whole_vectors
// CHECK:      vector.store
// CHECK-NEXT: vector.load
func.func @whole_vectors(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c4) {
    vector.store %v, %m[%i] : memref<?xi32>, vector<4xi32>
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c4) {
    %w = vector.load %m[%i] : memref<?xi32>, vector<4xi32>
  }
  return
}

// CHECK-LABEL: func @kept_apart
// CHECK-COUNT-8: scf.parallel
func.func @kept_apart(%a: memref<?xi32>, %b: memref<?xi32>, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %x, %a[%i] : memref<?xi32>
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %next = arith.addi %i, %c1 : index
    %v = memref.load %a[%next] : memref<?xi32>
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %x, %b[%i] : memref<?xi32>
  }
  memref.store %x, %b[%c0] : memref<?xi32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {}
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {}
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    scf.parallel (%j) = (%c1) to (%n) step (%c1) {}
  }
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {}
  return
}
