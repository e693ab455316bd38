// RUN: pyopt %s --loop-invariant-code-motion --loop-invariant-subset-hoisting | FileCheck %s

// CHECK-LABEL: @each_to_its_level
// CHECK: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: memref.load
func.func @each_to_its_level(%n: index, %m: memref<?xindex>) {
  scf.for %i = %n to %n step %n {
    affine.for %j = 0 to 4 {
      %square = arith.muli %n, %n : index
      %row = arith.addi %square, %i : index
      %may_trap = arith.divsi %row, %n : index
      %x = memref.load %m[%n] : memref<?xindex>
      memref.store %x, %m[%may_trap] : memref<?xindex>
    }
  }
  return
}

// CHECK-LABEL: @accumulator
// CHECK: %[[V:.*]] = vector.transfer_read %arg0
// CHECK-NEXT: %[[R:.*]]:2 = scf.for {{.*}} = %[[V]])
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addf
// CHECK: vector.transfer_write %[[R]]#1, %[[R]]#0
func.func @accumulator(%t: tensor<8xf32>, %n: index, %pad: f32) -> tensor<8xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<8xf32> {
    %s = scf.for %j = %n to %n step %n iter_args(%b = %a) -> tensor<8xf32> {
      %v = vector.transfer_read %b[%n], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
      %w = arith.addf %v, %v : vector<4xf32>
      %c = vector.transfer_write %w, %b[%n] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
      scf.yield %c : tensor<8xf32>
    }
    scf.yield %s : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @may_overlap
// CHECK-NEXT: scf.for
// CHECK-NEXT: tensor.extract_slice
// CHECK-NEXT: tensor.extract_slice
func.func @may_overlap(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<8xf32> {
    %x = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %y = tensor.extract_slice %a[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %z = arith.addf %x, %y : tensor<2xf32>
    %b = tensor.insert_slice %z into %a[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %b : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
