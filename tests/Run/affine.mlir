// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt %s --canonicalize --lower-affine | pyopt-run - | FileCheck %s

func.func @main() {
  %m = memref.alloc() : memref<2x4xi32>
  affine.parallel (%i, %j) = (0, 0) to (2, 4) {
    %k = affine.linearize_index [%i, %j] by (2, 4) : index
    %x = index.casts %k : index to i32
    affine.store %x, %m[%i, %j] : memref<2x4xi32>
  }

  // CHECK: ( 5, 6, 7 )
  %row = affine.vector_load %m[1, 1] : memref<2x4xi32>, vector<3xi32>
  vector.print %row : vector<3xi32>
  affine.vector_store %row, %m[0, 0] : memref<2x4xi32>, vector<3xi32>
  affine.prefetch %m[9, 9], read, locality<0>, data : memref<2x4xi32>

  // CHECK-NEXT: 630
  %product = affine.parallel (%j) = (0) to (4) reduce ("muli") -> i32 {
    %x = affine.load %m[0, %j] : memref<2x4xi32>
    affine.yield %x : i32
  }
  vector.print %product : i32

  // CHECK-NEXT: -7
  %zero = index.constant 0
  %two = index.constant 2
  %sum = affine.for %i = -7 to 3 step 2 iter_args(%s = %zero) -> index {
    %next = affine.if affine_set<(d0) : (d0 mod 4 == 1, -d0 >= 0)>(%i) -> index {
      %half = index.floordivs %i, %two
      %t = index.add %s, %half
      affine.yield %t : index
    } else {
      affine.yield %s : index
    }
    affine.yield %next : index
  }
  %one = index.constant 1
  %less = index.sub %sum, %one
  %signed = index.casts %less : index to i64
  vector.print %signed : i64
  return
}
