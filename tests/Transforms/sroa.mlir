// RUN: pyopt %s --sroa | FileCheck %s

// CHECK-LABEL: func @elements
// CHECK:      %[[SECOND:.*]] = memref.alloca() : memref<i32>
// CHECK-NEXT: %[[FIRST:.*]] = memref.alloca() : memref<i32>
// CHECK-NEXT: memref.store %arg0, %[[FIRST]][]
// CHECK-NEXT: scf.if
// CHECK-NEXT:   memref.store %arg0, %[[SECOND]][]
// CHECK:      memref.load %[[SECOND]][]
func.func @elements(%x: i32, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2x3xi32>
  memref.store %x, %m[%c0, %c1] : memref<2x3xi32>
  scf.if %c {
    memref.store %x, %m[%c1, %c0] : memref<2x3xi32>
  }
  %y = memref.load %m[%c1, %c0] : memref<2x3xi32>
  return %y : i32
}

// CHECK-LABEL: func @left_whole
// CHECK-NOT: memref<i32>
// CHECK: return
func.func @left_whole(%x: i32, %i: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %unknown_index = memref.alloca() : memref<2xi32>
  memref.store %x, %unknown_index[%i] : memref<2xi32>
  %out_of_bounds = memref.alloca() : memref<2xi32>
  memref.store %x, %out_of_bounds[%c2] : memref<2xi32>
  %large = memref.alloca() : memref<17xi32>
  memref.store %x, %large[%c0] : memref<17xi32>
  %copied = memref.alloca() : memref<2xi32>
  memref.store %x, %copied[%c0] : memref<2xi32>
  memref.copy %copied, %unknown_index : memref<2xi32> to memref<2xi32>
  %unused = memref.alloca() : memref<2xi32>
  return
}

// CHECK-LABEL: llvm.func @nested_members
// CHECK:      %[[FIRST:.*]] = llvm.alloca %0 x i32
// CHECK-NEXT: %[[INNER:.*]] = llvm.alloca %0 x f64
// CHECK-NEXT: llvm.store %arg1, %[[INNER]]
// CHECK-NEXT: llvm.store %arg0, %[[FIRST]]
llvm.func @nested_members(%x: i32, %y: f64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(i32, array<3 x f64>)> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 1, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<3 x f64>)>
  llvm.store %y, %p : f64, !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: llvm.func @across_two_members
// CHECK: llvm.alloca %0 x !llvm.array<3 x i32>
llvm.func @across_two_members(%x: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<3 x i32> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i32>
  llvm.store %x, %p : i64, !llvm.ptr
  llvm.return
}
