// RUN: pyopt %s --convert-to-llvm --reconcile-unrealized-casts | FileCheck %s
// Dialect by dialect, in an odd order and with a pass twice.
// RUN: pyopt %s --convert-cf-to-llvm --finalize-memref-to-llvm --convert-func-to-llvm \
// RUN:   --convert-complex-to-llvm --convert-arith-to-llvm --convert-math-to-llvm \
// RUN:   --convert-index-to-llvm --convert-ub-to-llvm --convert-arith-to-llvm \
// RUN:   --reconcile-unrealized-casts | FileCheck %s

// CHECK-DAG: llvm.func @malloc(i64) -> !llvm.ptr
// CHECK-DAG: llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr)
// CHECK-DAG: @assert_msg(dense<[110, 111, 0]> : tensor<3xi8>)
// CHECK-DAG: llvm.mlir.global private constant @table(dense<[1, 2]> : tensor<2xi32>)
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>

// CHECK-LABEL: llvm.func @scalars(%arg0: i64, %arg1: f32) -> !llvm.struct<(i32, f32)>
// CHECK-NOT: llvm.add
// CHECK: %[[SQUARE:.*]] = llvm.mul %arg0, %arg0 overflow<nsw> : i64
// CHECK: llvm.trunc %[[SQUARE]] : i64 to i32
// CHECK: llvm.intr.sqrt(%arg1) {fastmathFlags = #llvm.fastmath<fast>}
// CHECK: llvm.fdiv
func.func @scalars(%i: index, %x: f32) -> (i32, f32) {
  %zero = arith.constant 0 : index
  %same = arith.addi %i, %zero : index
  %square = arith.muli %same, %i overflow<nsw> : index
  %narrow = index.casts %square : index to i32
  %root = math.rsqrt %x fastmath<fast> : f32
  return %narrow, %root : i32, f32
}

// CHECK-LABEL: llvm.func @rows(%arg0: !llvm.array<2 x vector<4xf32>>)
// CHECK: llvm.extractvalue %arg0[0]
// CHECK: llvm.fneg %{{.*}} : vector<4xf32>
// CHECK: llvm.extractvalue %arg0[1]
// CHECK: llvm.fneg %{{.*}} : vector<4xf32>
func.func @rows(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %r = arith.negf %v : vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: llvm.func @parts(%arg0: !llvm.struct<(f32, f32)>) -> f32
// CHECK-COUNT-4: llvm.fmul
// CHECK: llvm.extractvalue %{{.*}}[1]
func.func @parts(%z: complex<f32>) -> f32 {
  %square = complex.mul %z, %z : complex<f32>
  %y = complex.im %square : complex<f32>
  return %y : f32
}

// CHECK-LABEL: llvm.func @branches
// CHECK: llvm.cond_br %arg0, ^bb1, ^bb3
// CHECK: llvm.br ^bb2(%{{.*}} : i64)
// CHECK: ^bb3:
// CHECK: llvm.call @puts
// CHECK-NEXT: llvm.call @abort()
func.func @branches(%ok: i1) -> index {
  cf.assert %ok, "no"
  %i = ub.poison : index
  cf.br ^end(%i : index)
^end(%j: index):
  return %j : index
}

// CHECK-LABEL: llvm.func @strided_load
// CHECK-SAME: (%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64)
// CHECK: %[[OFFSET:.*]] = llvm.mlir.constant(3 : index) : i64
// CHECK: %[[START:.*]] = llvm.getelementptr %{{.*}}[%[[OFFSET]]]
// CHECK: %[[STRIDE:.*]] = llvm.extractvalue %{{.*}}[4, 0]
// CHECK: %[[AT:.*]] = llvm.mul %arg5, %[[STRIDE]] overflow<nsw, nuw>
// CHECK: llvm.getelementptr inbounds|nuw %[[START]][%[[AT]]]
func.func @strided_load(%m: memref<?xf32, strided<[?], offset: 3>>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<?xf32, strided<[?], offset: 3>>
  return %x : f32
}

// CHECK-LABEL: llvm.func @copies
// CHECK: llvm.call @malloc
// CHECK: llvm.urem
// CHECK: llvm.mlir.addressof @table
// CHECK: "llvm.intr.memcpy"
// CHECK: llvm.intr.stacksave
// CHECK: llvm.call @memrefCopy
// CHECK: llvm.intr.stackrestore
// CHECK: llvm.call @free
func.func @copies(%gaps: memref<2xi32, strided<[2]>>) {
  %new = memref.alloc() {alignment = 64} : memref<2xi32>
  %table = memref.get_global @table : memref<2xi32>
  memref.copy %table, %new : memref<2xi32> to memref<2xi32>
  memref.copy %new, %gaps : memref<2xi32> to memref<2xi32, strided<[2]>>
  memref.dealloc %new : memref<2xi32>
  return
}

// The ranked descriptor outlives the function, on the heap.
// CHECK-LABEL: llvm.func @unranked
// CHECK: llvm.alloca
// CHECK: llvm.call @malloc
// CHECK: "llvm.intr.memcpy"
// CHECK: llvm.func @_mlir_ciface_unranked(%arg0: !llvm.ptr, %arg1: !llvm.ptr)
// CHECK: %[[RESULT:.*]] = llvm.call @unranked(
// CHECK: llvm.store %[[RESULT]], %arg0
func.func @unranked(%m: memref<f32>) -> memref<*xf32> attributes {llvm.emit_c_interface} {
  %u = memref.cast %m : memref<f32> to memref<*xf32>
  return %u : memref<*xf32>
}
// CHECK-NOT: unrealized_conversion_cast
