// REQUIRES: pyopt
// RUN: pyopt %s --convert-vector-to-scf | FileCheck %s --check-prefix=STACK
// RUN: pyopt %s --convert-vector-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-vector-to-llvm=force-32bit-vector-indices | FileCheck %s --check-prefix=PROMISED

// CHECK-LABEL: @any_size
// CHECK: arith.minsi
// CHECK: arith.maxsi
// CHECK: index to i32
// PROMISED-NOT: arith.minsi
func.func @any_size(%n: index) -> vector<4xi1> {
  %mask = vector.create_mask %n : vector<4xi1>
  return %mask : vector<4xi1>
}

// CHECK-LABEL: @small_size
// CHECK-NOT: arith.m
// CHECK: index to i32
func.func @small_size() {
  affine.for %i = 0 to 100 {
    %mask = vector.create_mask %i : vector<4xi1>
    func.call @use(%mask) : (vector<4xi1>) -> ()
  }
  return
}
func.func private @use(vector<4xi1>)

// CHECK-LABEL: @padded_rows
// CHECK: vector.type_cast
func.func @padded_rows(%m: memref<2x3xi32>) -> memref<vector<2x3xi32>> {
  %cast = vector.type_cast %m : memref<2x3xi32> to memref<vector<2x3xi32>>
  return %cast : memref<vector<2x3xi32>>
}

// STACK-LABEL: @loops
// STACK: memref.alloca() : memref<vector<2x8xi32>>
// STACK: affine.for %{{.*}} = 0 to 4
// STACK-NEXT: memref.alloca() : memref<vector<2x4xi32>>
// STACK-NOT: memref.alloca
func.func @loops(%m: memref<8x8xi32>, %n: index, %a: vector<2x4xi32>, %b: vector<2x8xi32>) {
  affine.for %i = 0 to 4 {
    vector.transfer_write %a, %m[%i, %i] : vector<2x4xi32>, memref<8x8xi32>
  }
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 2 {
      vector.transfer_write %b, %m[%i, %j] : vector<2x8xi32>, memref<8x8xi32>
    }
  }
  scf.forall (%i) in (%n) {
    vector.transfer_write %a, %m[%i, %i] : vector<2x4xi32>, memref<8x8xi32>
  }
  affine.parallel (%i) = (0) to (%n) {
    vector.transfer_write %a, %m[%i, %i] : vector<2x4xi32>, memref<8x8xi32>
  }
  return
}
