// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize --check-semantics | FileCheck %s

// The loop runs 255 times, although 127 - -128 does not fit in i8.
// CHECK-LABEL: func @distance_overflows
// CHECK-NEXT: return %arg1
func.func @distance_overflows(%x: i32, %y: i32) -> i32 {
  %low = arith.constant -128 : i8
  %high = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %0 = scf.for %i = %low to %high step %one iter_args(%a = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %0 : i32
}

// An unsigned bound or step with its top bit set is large, not negative.
// CHECK-LABEL: func @large_unsigned_step
// CHECK-NEXT: return %arg1
func.func @large_unsigned_step(%x: i32, %y: i32) -> i32 {
  %low = arith.constant 0 : i8
  %high = arith.constant 200 : i8
  %0 = scf.for unsigned %i = %low to %high step %high iter_args(%a = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %0 : i32
}

// The carried tensor shrinks, so it cannot have the static type of its first value.
// CHECK-LABEL: func @shape_changes_in_loop
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
func.func @shape_changes_in_loop(%t: tensor<8xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1 = scf.for %i = %c1 to %c4 step %c1 iter_args(%a = %0) -> tensor<?xf32> {
    %size = arith.subi %c4, %i : index
    %2 = tensor.extract_slice %a[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %2 : tensor<?xf32>
  }
  return %1 : tensor<?xf32>
}

// Each insertion keeps its own output, whatever their order.
// CHECK-LABEL: func @insertions_out_of_order
// CHECK: shared_outs(%[[A:.*]] = %arg0, %[[B:.*]] = %arg0)
// CHECK: %arg1 into %[[B]]
// CHECK-NEXT: %arg2 into %[[A]]
func.func @insertions_out_of_order(%t: tensor<4xf32>, %x: tensor<1xf32>, %y: tensor<1xf32>)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1:2 = scf.forall (%i) in (2) shared_outs(%a = %0, %b = %0) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %b[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %y into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %1#0, %1#1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @two_insertions_in_one_iteration
// CHECK-NEXT: %[[FIRST:.*]] = tensor.insert_slice %arg1 into %arg0[0]
// CHECK-NEXT: %[[SECOND:.*]] = tensor.insert_slice %arg1 into %[[FIRST]][2]
// CHECK-NEXT: return %[[SECOND]]
func.func @two_insertions_in_one_iteration(%t: tensor<4xf32>, %x: tensor<1xf32>) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (1) shared_outs(%a = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %a[0] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %x into %a[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0 : tensor<4xf32>
}
