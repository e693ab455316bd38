// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops \
// RUN:   function-boundary-type-conversion=identity-layout-map" | FileCheck %s

// CHECK: memref.global "private" constant @__constant_2xf32 : memref<2xf32> = dense<[1.0{{.*}} {alignment = 64 : i64}

// CHECK-LABEL: func @in_place(%arg0: memref<4xf32>,
//  CHECK-NEXT: memref.store %arg1, %arg0[%arg2]
//  CHECK-NEXT: linalg.add ins(%arg0, %arg0 : {{.*}}) outs(%arg0 : memref<4xf32>)
//  CHECK-NEXT: return %arg0
func.func @in_place(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = linalg.add ins(%0, %0 : tensor<4xf32>, tensor<4xf32>) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @read_later(
//       CHECK: %dim = memref.dim %arg0
//  CHECK-NEXT: %alloc = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xf32>
//  CHECK-NEXT: memref.copy %arg0, %alloc
//  CHECK-NEXT: memref.store %arg1, %alloc[%arg2]
//  CHECK-NEXT: memref.load %arg0[%arg2]
func.func @read_later(%t: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, f32) {
  %0 = tensor.insert %x into %t[%i] : tensor<?xf32>
  %1 = tensor.extract %t[%i] : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, f32
}

// An op that overwrites everything needs room, but no copy.
// CHECK-LABEL: func @read_only(%arg0: memref<4xf32>, %arg1: f32)
//  CHECK-NEXT: %alloc = memref.alloc()
//  CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%alloc
func.func @read_only(%t: tensor<4xf32> {bufferization.writable = false}, %x: f32) -> tensor<4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @constant(
//  CHECK-NEXT: %0 = memref.get_global @__constant_2xf32
//  CHECK-NEXT: %alloc = memref.alloc()
//  CHECK-NEXT: memref.copy %0, %alloc
func.func @constant(%x: f32, %i: index) -> tensor<2xf32> {
  %0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @tiled(
//   CHECK-NOT: memref.alloc
//       CHECK: scf.for {{.*}} -> (memref<8xf32>)
//       CHECK: linalg.exp ins(%subview : {{.*}}) outs(%subview :
func.func @tiled(%t: tensor<8xf32>, %from: index, %to: index, %step: index) -> tensor<8xf32> {
  %0 = scf.for %i = %from to %to step %step iter_args(%all = %t) -> tensor<8xf32> {
    %old = tensor.extract_slice %all[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %new = linalg.exp ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %all[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %0 : tensor<8xf32>
}

// The read comes first in the text, but after the write of the iteration before.
// CHECK-LABEL: func @read_next_time(
//       CHECK: scf.for
//       CHECK: memref.copy %arg0, %alloc
func.func @read_next_time(%t: tensor<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = tensor.extract %t[%n] : tensor<4xf32>
    %1 = tensor.insert %0 into %t[%i] : tensor<4xf32>
  }
  return
}

// CHECK-LABEL: func @either_branch(
//   CHECK-NOT: memref.alloc
//       CHECK: scf.if %arg2 -> (memref<4xf32, strided<[?], offset: ?>>)
func.func @either_branch(%t: tensor<4xf32>, %u: tensor<8xf32>, %c: i1, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %0 = scf.if %c -> tensor<4xf32> {
    %1 = tensor.insert %x into %t[%c0] : tensor<4xf32>
    scf.yield %1 : tensor<4xf32>
  } else {
    %1 = tensor.extract_slice %u[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
    scf.yield %1 : tensor<4xf32>
  }
  %2 = tensor.extract %0[%c0] : tensor<4xf32>
  return %2 : f32
}

// Each thread needs a scratch tensor of its own, but all write to the shared one.
// CHECK-LABEL: func @threads(
//  CHECK-NEXT: scf.forall (%arg3) in (4) {
//  CHECK-NEXT: %alloc = memref.alloc()
//       CHECK: memref.copy %alloc, %subview
//  CHECK-NEXT: }
//  CHECK-NEXT: return %arg0
func.func @threads(%t: tensor<4xf32>, %scratch: tensor<1xf32>, %x: f32) -> tensor<4xf32> {
  %0 = scf.forall (%i) in (4) shared_outs(%all = %t) -> tensor<4xf32> {
    %1 = linalg.fill ins(%x : f32) outs(%scratch : tensor<1xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %all[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0 : tensor<4xf32>
}

func.func private @looks(tensor<4xf32> {bufferization.access = "read"})

// CHECK-LABEL: func @calls(
//  CHECK-NEXT: call @looks(%arg0)
//  CHECK-NEXT: %alloc = memref.alloc()
//  CHECK-NEXT: memref.copy %arg0, %alloc
//  CHECK-NEXT: call @in_place(%alloc,
func.func @calls(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  call @looks(%t) : (tensor<4xf32>) -> ()
  %0 = call @in_place(%t, %x, %i) : (tensor<4xf32>, f32, index) -> tensor<4xf32>
  return %0, %t : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @collapse_with_gaps(
//       CHECK: memref.copy %subview, %alloc
//  CHECK-NEXT: memref.collapse_shape %alloc
func.func @collapse_with_gaps(%t: tensor<4x4xf32>) -> tensor<4xf32> {
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @new_tensors(
//       CHECK: memref.store %arg0, %alloc[%c1]
//       CHECK: linalg.map outs(%[[PADDED:.*]] : memref<4xf32>)
//       CHECK: memref.subview %[[PADDED]][1] [2] [1]
//       CHECK: memref.subview %{{.*}}[4] [2] [1] : memref<6xf32>
func.func @new_tensors(%x: f32) -> tensor<6xf32> {
  %0 = tensor.from_elements %x, %x : tensor<2xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %2 = tensor.concat dim(0) %1, %0 : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func @vectors(
//  CHECK-NEXT: vector.transfer_read %arg0[%arg2]
//  CHECK-NEXT: vector.mask %arg3 { vector.transfer_write %0, %arg0[%arg2]
//  CHECK-NEXT: return %arg0
func.func @vectors(%t: tensor<?xf32>, %x: f32, %i: index, %m: vector<4xi1>) -> tensor<?xf32> {
  %0 = vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32>
  %1 = vector.mask %m { vector.transfer_write %0, %t[%i] : vector<4xf32>, tensor<?xf32> }
      : vector<4xi1> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
