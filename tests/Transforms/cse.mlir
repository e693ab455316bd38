// RUN: pyopt %s --cse --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func @order_matters_unless_commutative
// CHECK-NEXT: %0 = arith.addi
// CHECK-NEXT: %1 = arith.addi {{.*}} overflow<nsw>
// CHECK-NEXT: %2 = arith.subi
// CHECK-NEXT: %3 = arith.subi
// CHECK-NEXT: return %0, %0, %1, %2, %3
func.func @order_matters_unless_commutative(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %x, %y : i32
  %1 = arith.addi %y, %x : i32
  %2 = arith.addi %x, %y overflow<nsw> : i32
  %3 = arith.subi %x, %y : i32
  %4 = arith.subi %y, %x : i32
  %unused = arith.muli %x, %y : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: func @reads_until_a_write
// CHECK-NEXT: %0 = memref.load
// CHECK-NEXT: memref.store %0
// CHECK-NEXT: %1 = memref.load
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.load
// CHECK: %2 = memref.load
// CHECK-NEXT: return %0, %1, %2
func.func @reads_until_a_write(%a: memref<f32>, %b: memref<f32>, %c: i1) -> (f32, f32, f32) {
  %0 = memref.load %a[] : memref<f32>
  %1 = memref.load %a[] : memref<f32>
  memref.store %1, %b[] : memref<f32>
  %2 = memref.load %a[] : memref<f32>
  scf.if %c {
    %inner = memref.load %a[] : memref<f32>
    memref.store %inner, %b[] : memref<f32>
  }
  %3 = memref.load %a[] : memref<f32>
  return %0, %2, %3 : f32, f32, f32
}

// CHECK-LABEL: func @effects_are_kept
// CHECK-COUNT-2: memref.alloc
// CHECK-COUNT-2: cf.assert
// CHECK-COUNT-2: "my.unknown"
func.func @effects_are_kept(%c: i1) -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  cf.assert %c, "holds"
  cf.assert %c, "holds"
  "my.unknown"() : () -> ()
  "my.unknown"() : () -> ()
  return %0, %1 : memref<f32>, memref<f32>
}

// The sum dominates both branches; neither product dominates the other.
// CHECK-LABEL: func @dominance
// CHECK-NEXT: %0 = arith.addi
// CHECK: ^bb1:
// CHECK-NEXT: arith.muli %0, %0
// CHECK: ^bb2:
// CHECK-NEXT: arith.muli %0, %0
func.func @dominance(%x: i32, %c: i1) -> i32 {
  %0 = arith.addi %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %x, %x : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
^right:
  %3 = arith.muli %0, %0 : i32
  return %3 : i32
}

// CHECK-LABEL: func @equal_regions
// CHECK: return %[[FIRST:.*]], %[[FIRST]], %{{.*}}_0 :
func.func @equal_regions(%x: index) -> (tensor<4xindex>, tensor<4xindex>, tensor<4xindex>) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %d = arith.subi %i, %x : index
    tensor.yield %d : index
  } : tensor<4xindex>
  %1 = tensor.generate {
  ^bb0(%j: index):
    %d = arith.subi %j, %x : index
    tensor.yield %d : index
  } : tensor<4xindex>
  %2 = tensor.generate {
  ^bb0(%k: index):
    %d = arith.subi %x, %k : index
    tensor.yield %d : index
  } : tensor<4xindex>
  return %0, %1, %2 : tensor<4xindex>, tensor<4xindex>, tensor<4xindex>
}

// An unknown op might be isolated from above.
// CHECK-LABEL: func @unknown_region
// CHECK-COUNT-2: arith.constant 1
func.func @unknown_region() -> i32 {
  %0 = arith.constant 1 : i32
  "my.scope"() ({
    %1 = arith.constant 1 : i32
    "my.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}
