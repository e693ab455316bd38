// mlir-opt changes the values of each function here, or leaves invalid IR.
// REQUIRES: pyopt
// RUN: pyopt %s --check-semantics --normalize-memrefs --sroa --scf-parallel-loop-fusion \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=3 no-min-max-bounds' | FileCheck %s
// RUN: pyopt %s --explain --normalize-memrefs --scf-parallel-loop-fusion 2>&1 | FileCheck %s --check-prefix=WHY

// WHY-DAG: memref.store at {{.*}} and vector.load at {{.*}} may touch the same memory
// CHECK-LABEL: func @vector_sees_all_stores
// CHECK-COUNT-4: scf.parallel
func.func @vector_sees_all_stores(%m: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloca() : memref<4xi32>
  memref.copy %m, %t : memref<4xi32> to memref<4xi32>
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %x, %t[%i] : memref<4xi32>
  }
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %v = vector.load %t[%c0] : memref<4xi32>, vector<4xi32>
    %sum = vector.reduction <add>, %v : vector<4xi32> into i32
    memref.store %sum, %m[%i] : memref<4xi32>
  }
  return
}

// WHY-DAG: memref.store at {{.*}} and memref.store at {{.*}} may touch the same memory
// CHECK-LABEL: func @last_store_wins
// CHECK-COUNT-4: scf.parallel
func.func @last_store_wins(%m: memref<4xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    memref.store %x, %m[%i] : memref<4xi32>
  }
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %next = arith.addi %i, %c1 : index
    memref.store %y, %m[%next] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func @guard_with_step_and_negative_start
// CHECK:     arith.constant true
// CHECK-NOT: arith.muli
// CHECK:     arith.cmpi slt
func.func @guard_with_step_and_negative_start(%m: memref<10xi32>, %x: i32) {
  %lower = arith.constant -2 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%lower) to (%c8) step (%c2) {
    %place = arith.addi %i, %c2 : index
    memref.store %x, %m[%place] : memref<10xi32>
  }
  return
}

// WHY-DAG: affine.vector_load at {{.*}} needs the layout of its operand
// CHECK-LABEL: func @vector_across_a_layout
// CHECK: affine.vector_load %arg0[0, 0] : memref<2x2xi32, strided<[1, 2]>>
func.func @vector_across_a_layout(%t: memref<2x2xi32, strided<[1, 2]>>) -> vector<2xi32> {
  %v = affine.vector_load %t[0, 0] : memref<2x2xi32, strided<[1, 2]>>, vector<2xi32>
  return %v : vector<2xi32>
}

// WHY-DAG: memref.subview at {{.*}} gives a buffer whose layout must stay
// CHECK: func @returns_a_view(%arg0: memref<4xi32>) -> memref<2xi32, strided<[1], offset: 1>>
func.func @returns_a_view(%m: memref<4xi32>) -> memref<2xi32, strided<[1], offset: 1>> {
  %v = memref.subview %m[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  return %v : memref<2xi32, strided<[1], offset: 1>>
}

// WHY-DAG: func.constant at {{.*}} needs the type of the function that it names
// CHECK: func private @named(memref<2xi32, strided<[2]>>)
func.func private @named(memref<2xi32, strided<[2]>>)
func.func @takes_its_address(%x: i32) -> i32 {
  %f = constant @named : (memref<2xi32, strided<[2]>>) -> ()
  return %x : i32
}

// Two elements have one address. The call keeps --normalize-memrefs away.
// CHECK-LABEL: func @repeated_elements
// CHECK: memref.alloca() : memref<2x2xi32, strided<[1, 1]>>
func.func @repeated_elements(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %same = call @takes_its_address(%x) : (i32) -> i32
  %t = memref.alloca() : memref<2x2xi32, strided<[1, 1]>>
  memref.store %x, %t[%c0, %c1] : memref<2x2xi32, strided<[1, 1]>>
  %y = memref.load %t[%c1, %c0] : memref<2x2xi32, strided<[1, 1]>>
  return %y : i32
}
