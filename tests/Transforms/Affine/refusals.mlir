// REQUIRES: pyopt
// RUN: pyopt %s --affine-loop-tile=tile-size=2 --explain 2>&1 | FileCheck %s --check-prefix=TILE
// RUN: pyopt %s --affine-loop-unroll-jam=unroll-jam-factor=2 --affine-parallelize --explain 2>&1 | FileCheck %s --check-prefix=ORDER
// RUN: pyopt %s --affine-loop-fusion --affine-loop-invariant-code-motion --affine-loop-coalescing --explain=all 2>&1 | FileCheck %s --check-prefix=MOVE
// RUN: not pyopt %s --affine-loop-unroll=unroll-factor=-1 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not pyopt %s --affine-loop-unroll=unroll-factor=0 2>&1 | FileCheck %s --check-prefix=FACTOR

// FACTOR: error: Invalid option: 'unroll-factor' should be greater than 0 or equal to -1

// TILE: tile_nest did not apply: affine.store at {{.*}} may overwrite what affine.load at {{.*}} reads, at distance (1, -1)
// ORDER: unroll_and_jam did not apply: affine.store at {{.*}} at distance (1, -1)
func.func @skewed(%m: memref<9x9xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %m[%i + 1, %j] : memref<9x9xi32>
      affine.store %x, %m[%i, %j + 1] : memref<9x9xi32>
    }
  }
  return
}

func.func private @visit(index, index)

// TILE: tile_nest did not apply: func.call at {{.*}} func.call at
// ORDER: unroll_and_jam did not apply: func.call at
// ORDER: parallelize did not apply: it holds func.call
func.func @calls() {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// ORDER: parallelize did not apply: affine.store at {{.*}} may overwrite what affine.load at
func.func @view(%m: memref<6xi32>) {
  %view = memref.subview %m[1] [5] [1] : memref<6xi32> to memref<5xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 5 {
    %x = affine.load %m[%i] : memref<6xi32>
    affine.store %x, %view[%i] : memref<5xi32, strided<[1], offset: 1>>
  }
  return
}

// ORDER: parallelize did not apply: affine.store at {{.*}} may overwrite what affine.store at
func.func @one_element_many_times(%m: memref<4xindex, strided<[0]>>) {
  affine.for %i = 0 to 4 {
    affine.store %i, %m[%i] : memref<4xindex, strided<[0]>>
  }
  return
}

// MOVE: fuse_into_later_nest did not apply: func.call at {{.*}} must run between the nests
func.func @call_between(%m: memref<4xindex>, %out: memref<4xindex>, %n: index) {
  affine.for %i = 0 to 4 {
    affine.store %i, %m[%i] : memref<4xindex>
  }
  func.call @visit(%n, %n) : (index, index) -> ()
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xindex>
    affine.store %x, %out[%i] : memref<4xindex>
  }
  return
}

// MOVE: hoist_affine_invariants did not apply: affine.store at {{.*}} may not run at all
func.func @may_not_run(%m: memref<2xindex>, %n: index) {
  affine.for %i = %n to 2 {
    affine.store %n, %m[1] : memref<2xindex>
  }
  return
}

// MOVE: coalesce_nest did not apply: the loops do not just hand their carried values down and back
func.func @running_sum(%m: memref<2x3xi32>, %start: i32) {
  affine.for %i = 0 to 2 {
    %r = affine.for %j = 0 to 3 iter_args(%s = %start) -> i32 {
      %t = arith.addi %s, %s : i32
      affine.store %t, %m[%i, %j] : memref<2x3xi32>
      affine.yield %t : i32
    }
  }
  return
}

// LIMIT: error: 'affine.for' op cannot be unrolled 1000000000 times: the unrolled loop would have more than
func.func @long(%m: memref<?xindex>) {
  affine.for %i = 0 to 1000000000 {
    affine.store %i, %m[%i] : memref<?xindex>
  }
  return
}
