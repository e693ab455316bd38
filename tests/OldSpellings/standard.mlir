// REQUIRES: pyopt
// RUN: pyopt %s | FileCheck %s

!row = type memref<?xf32, offset: ?, strides: [2], 1>

// CHECK: memref.global "private" constant @weights : memref<9xf32> = dense_resource<__elided__>
global_memref "private" constant @weights : memref<9xf32> = opaque<"_", "0xDEADBEEF">

// CHECK: func.func private @strided(memref<?xf32, strided<[2], offset: ?>, 1>)
builtin.func private @strided(!row)

// CHECK-LABEL: @escaping_tensor
// CHECK-NEXT: bufferization.alloc_tensor() : tensor<2xf32>
func.func @escaping_tensor() {
  %0 = bufferization.alloc_tensor() {bufferization.escape = [false]} : tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @scalars
func @scalars(%a: i32, %x: f32) -> f32 {
  // CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
  %c = constant 3 : i32
  // CHECK-NEXT: arith.constant dense_resource<__elided__> : tensor<9xf32>
  %w = std.constant opaque<"elided_large_const", "0xDEADBEEF"> : tensor<9xf32>
  // CHECK-NEXT: = constant @scalars
  %f = constant @scalars : (i32, f32) -> f32
  // CHECK-NEXT: arith.shrui %arg0, %c3_i32
  %0 = shift_right_unsigned %a, %c : i32
  // CHECK-NEXT: arith.extsi
  %1 = std.sexti %0 : i32 to i64
  // CHECK-NEXT: arith.cmpi slt
  %2 = cmpi "slt", %a, %c : i32
  // CHECK-NEXT: math.tanh
  %3 = tanh %x : f32
  // CHECK-NEXT: math.absf
  %4 = math.abs %3 : f32
  // CHECK-NEXT: arith.minimumf
  %5 = arith.minf %4, %x : f32
  // CHECK-NEXT: cf.assert
  assert %2, "too large"
  // CHECK-NEXT: cf.br
  br ^done
^done:
  std.return %5 : f32
}

// CHECK-LABEL: func.func @by_type
func @by_type(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index, %x: f32) {
  // CHECK-NEXT: tensor.dim %arg0
  %0 = dim %t, %i : tensor<?xf32>
  // CHECK-NEXT: memref.dim %arg1
  %1 = dim %m, %i : memref<?xf32>
  // CHECK-NEXT: tensor.rank
  %2 = rank %t : tensor<?xf32>
  // CHECK-NEXT: tensor.splat
  %3 = splat %x : tensor<2xf32>
  // CHECK-NEXT: "vector.broadcast"(%arg3) : (f32) -> vector<2xf32>
  %4 = splat %x : vector<2xf32>
  return
}

// CHECK-LABEL: func.func @buffers
func @buffers(%t: tensor<4xf32>, %m: memref<4xf32>, %i: index, %x: f32) {
  // CHECK-NEXT: bufferization.to_tensor %arg1 : memref<4xf32> to tensor<4xf32>
  %0 = memref.tensor_load %m : memref<4xf32>
  // CHECK-NEXT: bufferization.to_tensor %arg1 restrict : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_tensor %m restrict : memref<4xf32>
  // CHECK-NEXT: bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
  %2 = memref.buffer_cast %t : memref<4xf32>
  // CHECK-NEXT: bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>
  %3 = bufferization.to_memref %t read_only : tensor<4xf32> to memref<4xf32>
  // CHECK-NEXT: bufferization.materialize_in_destination %arg0 in writable %arg1
  memref.tensor_store %t, %m : memref<4xf32>
  // CHECK-NEXT: bufferization.clone %arg1
  %4 = memref.clone %m : memref<4xf32> to memref<4xf32>
  // CHECK-NEXT: memref.atomic_rmw maximumf
  %5 = atomic_rmw maxf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  // CHECK-NEXT: tensor.extract_slice %arg0[1] [2] [1]
  %6 = subtensor %t[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// CHECK-LABEL: func.func @reductions
// CHECK: scf.parallel
// CHECK-NEXT: %[[SQUARE:.*]] = arith.mulf
// CHECK-NEXT: scf.reduce(%arg1, %[[SQUARE]] : f32, f32) {
// CHECK: arith.addf
// CHECK: }, {
// CHECK: arith.maximumf
func @reductions(%n: index, %x: f32) -> (f32, f32) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %x) -> (f32, f32) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %sum = addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
    %square = mulf %x, %x : f32
    scf.reduce(%square) : f32 {
    ^bb0(%a: f32, %b: f32):
      %most = arith.maxf %a, %b : f32
      scf.reduce.return %most : f32
    }
    scf.yield
  }
  return %r#0, %r#1 : f32, f32
}
