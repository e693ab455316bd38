// A conversion folds the ops that it would convert, and leaves those that it converts to.
// RUN: pyopt %s --convert-elementwise-to-linalg --convert-math-to-libm --convert-vector-to-llvm \
// RUN:   | FileCheck %s
// RUN: pyopt %s --convert-math-to-libm | FileCheck %s --check-prefix=LIBM
// RUN: pyopt %s --finalize-memref-to-llvm | FileCheck %s --check-prefix=MEMREF

// CHECK-LABEL: func @tensors(
//   CHECK-NOT: linalg.generic
//       CHECK: return %arg0
func.func @tensors(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = arith.constant dense<0> : tensor<2xi32>
  %sum = arith.addi %x, %zero : tensor<2xi32>
  return %sum : tensor<2xi32>
}

// LIBM-LABEL: func @scalars(
//       LIBM: arith.addf
//   LIBM-NOT: sqrt
//       LIBM: arith.constant 2.000000e+00
func.func @scalars() -> (f32, f32) {
  %four = arith.constant 4.0 : f32
  %sum = arith.addf %four, %four : f32
  %root = math.sqrt %four : f32
  return %sum, %root : f32, f32
}

// A size that is lowered already is still known to be small, and needs no clamp.
// CHECK-LABEL: func @mask(
//   CHECK-NOT: arith.minsi
//       CHECK: arith.cmpi
func.func @mask() -> vector<4xi1> {
  %three = llvm.mlir.constant(3 : index) : i64
  %size = builtin.unrealized_conversion_cast %three : i64 to index
  %mask = vector.create_mask %size : vector<4xi1>
  return %mask : vector<4xi1>
}

// CHECK-LABEL: func @rows(
//       CHECK: llvm.extractvalue %{{.*}}[0]
//  CHECK-NEXT: llvm.insertvalue
//  CHECK-NEXT: llvm.extractvalue %{{.*}}[1]
func.func @rows(%m: memref<vector<2x4xf32>>) -> memref<2xvector<4xf32>> {
  %rows = vector.type_cast %m : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
  return %rows : memref<2xvector<4xf32>>
}

// A cast that lowers to nothing leaves its result a descriptor, like any other op's.
// MEMREF-LABEL: func @cast(
//  MEMREF-NEXT: unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct
//  MEMREF-NEXT: unrealized_conversion_cast %0 : !llvm.struct{{.*}} to memref<?xf32>
func.func @cast(%m: memref<4xf32>) -> memref<?xf32> {
  %cast = memref.cast %m : memref<4xf32> to memref<?xf32>
  return %cast : memref<?xf32>
}
