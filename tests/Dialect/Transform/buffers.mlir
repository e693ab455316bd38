// RUN: pyopt %s --split-input-file --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @forwarded
// CHECK-NOT:  memref.
// CHECK:      scf.if
// CHECK-NEXT:   vector.print %arg0
// CHECK-NOT:  memref.
// CHECK:      return
func.func @forwarded(%u: vector<4xf32>, %v: vector<4xf32>, %c: i1, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<8xf32>
  vector.transfer_write %u, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  vector.transfer_write %v, %m[%c4] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  scf.if %c {
    %w = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    vector.print %w : vector<4xf32>
  }
  memref.dealloc %m : memref<8xf32>
  return
}

// CHECK-LABEL: func @overwritten
// CHECK-NEXT: vector.transfer_write %arg1, %arg2[%arg3]
// CHECK-NEXT: vector.transfer_write %arg0, %arg2[%arg4]
// CHECK-NEXT: vector.transfer_read
func.func @overwritten(%u: vector<4xf32>, %v: vector<4xf32>, %m: memref<?xf32>, %i: index, %j: index, %pad: f32) -> vector<4xf32> {
  vector.transfer_write %u, %m[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  vector.transfer_write %v, %m[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  vector.transfer_write %u, %m[%j] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %w = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %w : vector<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.memref.erase_dead_alloc_and_stores %f : (!op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @onto_the_stack
// CHECK-NEXT: memref.alloca() : memref<7xf32>
// CHECK-NEXT: memref.alloc() : memref<8xf32>
// CHECK-NEXT: memref.alloc(%arg0)
// CHECK-NEXT: memref.alloc() : memref<1xf32>
// CHECK-NEXT: call @use
// CHECK-NEXT: memref.dealloc %{{.*}} : memref<8xf32>
func.func private @use(memref<7xf32>, memref<8xf32>, memref<?xf32>, memref<1xf32>)
func.func @onto_the_stack(%n: index) {
  %small = memref.alloc() : memref<7xf32>
  %large = memref.alloc() : memref<8xf32>
  %dynamic = memref.alloc(%n) : memref<?xf32>
  %unfreed = memref.alloc() : memref<1xf32>
  call @use(%small, %large, %dynamic, %unfreed) : (memref<7xf32>, memref<8xf32>, memref<?xf32>, memref<1xf32>) -> ()
  memref.dealloc %small : memref<7xf32>
  memref.dealloc %large : memref<8xf32>
  memref.dealloc %dynamic : memref<?xf32>
  return
}

// CHECK-LABEL: func @split
// CHECK:      %[[SCRATCH:.*]] = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
// CHECK-NEXT: scf.for
// CHECK:        %[[FITS:.*]] = arith.cmpi sle
// CHECK-NEXT:   %[[PLACE:.*]]:2 = scf.if %[[FITS]] -> (memref<?xf32>, index)
// CHECK:          vector.transfer_read %arg0
// CHECK-NEXT:     vector.type_cast %[[SCRATCH]]
// CHECK:        vector.transfer_read %[[PLACE]]#0[%[[PLACE]]#1], %arg2 {in_bounds = [true]}
func.func @split(%m: memref<?xf32>, %n: index, %pad: f32) {
  scf.for %i = %n to %n step %n {
    %v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
    vector.print %v : vector<4xf32>
  }
  return
}
// CHECK: split_transfer_strategy = "vector-transfer"
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(32)
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @promised
// CHECK-NEXT: vector.transfer_write %arg0, %arg1[%arg2] {in_bounds = [true]}
func.func @promised(%v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"
    } : !op
    transform.yield
  }
}
