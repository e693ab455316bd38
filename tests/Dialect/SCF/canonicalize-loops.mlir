// RUN: pyopt %s --canonicalize | FileCheck %s

func.func private @use(index)
func.func private @next(index) -> index

// CHECK-LABEL: func @never_and_once
// CHECK-NEXT: %c2 = arith.constant 2
// CHECK-NEXT: call @use(%c2)
// CHECK-NEXT: return %arg0
func.func @never_and_once(%n: index) -> index {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %0 = scf.for %i = %c5 to %c2 step %n iter_args(%a = %n) -> index {
    scf.yield %i : index
  }
  scf.for %i = %c2 to %c5 step %c5 {
    func.call @use(%i) : (index) -> ()
  }
  return %0 : index
}

// Without `nsw` the upper bound might wrap around.
// CHECK-LABEL: func @constant_distance
// CHECK: call @use(%arg0)
// CHECK: scf.for
func.func @constant_distance(%n: index) {
  %c4 = arith.constant 4 : index
  %safe = arith.addi %n, %c4 overflow<nsw> : index
  scf.for %i = %n to %safe step %c4 {
    func.call @use(%i) : (index) -> ()
  }
  %unsafe = arith.addi %n, %c4 : index
  scf.for %i = %n to %unsafe step %c4 {
    func.call @use(%i) : (index) -> ()
  }
  return
}

// Of four carried values, one never changes, one repeats another and one is unused.
// CHECK-LABEL: func @carried_in_vain
// CHECK-NEXT: %[[LOOP:.*]] = scf.for {{.*}} iter_args(%[[A:[a-z0-9]+]] = %arg0) -> (index)
// CHECK-NEXT: call @use(%arg1)
// CHECK-NEXT: %[[NEXT:.*]] = func.call @next(%[[A]])
// CHECK-NEXT: scf.yield %[[NEXT]] : index
// CHECK: return %arg1, %[[LOOP]], %[[LOOP]]
func.func @carried_in_vain(%n: index, %m: index) -> (index, index, index) {
  %0:4 = scf.for %i = %n to %m step %n iter_args(%fixed = %m, %a = %n, %b = %n, %unused = %n)
      -> (index, index, index, index) {
    func.call @use(%fixed) : (index) -> ()
    %1 = func.call @next(%b) : (index) -> index
    scf.yield %fixed, %1, %1, %i : index, index, index, index
  }
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: func @cast_moves_out_of_for
// CHECK-NEXT: %[[LOOP:.*]] = scf.for {{.*}} -> (tensor<8xf32>)
// CHECK-NEXT: tensor.insert {{.*}} : tensor<8xf32>
// CHECK: return %[[LOOP]]
func.func @cast_moves_out_of_for(%t: tensor<8xf32>, %x: f32, %n: index, %m: index) -> tensor<8xf32> {
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1 = scf.for %i = %n to %m step %n iter_args(%a = %0) -> tensor<?xf32> {
    %3 = tensor.insert %x into %a[%i] : tensor<?xf32>
    scf.yield %3 : tensor<?xf32>
  }
  %2 = tensor.cast %1 : tensor<?xf32> to tensor<8xf32>
  return %2 : tensor<8xf32>
}

// The unit dimension, the constant bound, the cast and the unwritten output all go.
// CHECK-LABEL: func @tidy_forall
// CHECK: %[[LOOP:.*]] = scf.forall (%[[J:.*]]) in (4) shared_outs(%[[OUT:.*]] = %arg0) -> (tensor<8xf32>)
// CHECK: into %[[OUT]][%[[J]]] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK: %[[CAST:.*]] = tensor.cast %[[LOOP]]
// CHECK: return %[[CAST]], %arg1, %c8
func.func @tidy_forall(%t: tensor<8xf32>, %x: tensor<1xf32>) -> (tensor<?xf32>, tensor<1xf32>, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1:2 = scf.forall (%i, %j) in (1, %c4) shared_outs(%a = %0, %b = %x) -> (tensor<?xf32>, tensor<1xf32>) {
    %k = arith.addi %i, %j : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %a[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %1#0, %c0 : tensor<?xf32>
  return %1#0, %1#1, %size : tensor<?xf32>, tensor<1xf32>, index
}

// CHECK-LABEL: func @forall_once
// CHECK-NEXT: tensor.insert_slice %arg1 into %arg0[3] [2] [1]
func.func @forall_once(%t: tensor<8xf32>, %x: tensor<2xf32>) -> tensor<8xf32> {
  %0 = scf.forall (%i) = (3) to (5) step (2) shared_outs(%a = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %a[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @mapped_forall_stays
// CHECK: scf.forall (%{{.*}}) in (1) {
// CHECK-NEXT: call @use(%c0)
func.func @mapped_forall_stays() {
  scf.forall (%i) in (1) {
    func.call @use(%i) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}

// CHECK-LABEL: func @parallel_once
// CHECK-NEXT: %[[DIFFERENCE:.*]] = arith.subf %arg0, %arg1
// CHECK-NEXT: return %[[DIFFERENCE]]
func.func @parallel_once(%start: f32, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%start) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %1 = arith.subf %a, %b : f32
      scf.reduce.return %1 : f32
    }
  }
  return %0 : f32
}

// The innermost loop's bound is a counter, so it cannot join the others.
// CHECK-LABEL: func @nested_parallel
// CHECK-NEXT: scf.parallel (%[[I:.*]], %[[J:.*]]) = (%arg0, %arg1) to (%arg1, %arg0)
// CHECK-NEXT: scf.parallel (%{{.*}}) = (%[[I]]) to (%[[J]])
func.func @nested_parallel(%n: index, %m: index) {
  scf.parallel (%i) = (%n) to (%m) step (%n) {
    scf.parallel (%j) = (%m) to (%n) step (%n) {
      scf.parallel (%k) = (%i) to (%j) step (%n) {
        func.call @use(%k) : (index) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: func @while_knows_its_condition
// CHECK: } do {
// CHECK: cf.assert %false
// CHECK-NOT: cf.assert
func.func @while_knows_its_condition(%n: index) {
  %0:2 = scf.while : () -> (i1, index) {
    %i = func.call @next(%n) : (index) -> index
    %c = arith.cmpi slt, %i, %n : index
    scf.condition(%c) %c, %i : i1, index
  } do {
  ^bb0(%held: i1, %j: index):
    %opposite = arith.cmpi sge, %j, %n : index
    cf.assert %opposite, "fails"
    cf.assert %held, "holds"
    scf.yield
  }
  return
}

// CHECK-LABEL: func @while_guarded_work
// CHECK: %[[I:.*]] = func.call @next(%arg1)
// CHECK-NEXT: scf.condition(%arg0) %[[I]]
// CHECK: ^bb0(%[[J:.*]]: index):
// CHECK-NEXT: %[[K:.*]] = func.call @next(%[[J]])
// CHECK-NEXT: call @use(%[[K]])
func.func @while_guarded_work(%c: i1, %n: index) {
  %0 = scf.while : () -> index {
    %i = func.call @next(%n) : (index) -> index
    %1 = scf.if %c -> index {
      %2 = func.call @next(%i) : (index) -> index
      scf.yield %2 : index
    } else {
      scf.yield %n : index
    }
    scf.condition(%c) %1 : index
  } do {
  ^bb0(%j: index):
    func.call @use(%j) : (index) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func @while_swapped_arguments
// CHECK-NEXT: %[[LOOP:.*]]:2 = scf.while (%[[A:.*]] = %arg1, %[[B:.*]] = %arg2)
// CHECK-NEXT: scf.condition(%arg0) %[[A]], %[[B]]
// CHECK: return %[[LOOP]]#1, %[[LOOP]]#0
func.func @while_swapped_arguments(%c: i1, %n: index, %m: index) -> (index, index) {
  %0:2 = scf.while (%a = %n, %b = %m) : (index, index) -> (index, index) {
    scf.condition(%c) %b, %a : index, index
  } do {
  ^bb0(%x: index, %y: index):
    %1 = func.call @next(%x) : (index) -> index
    scf.yield %1, %y : index, index
  }
  return %0#0, %0#1 : index, index
}
