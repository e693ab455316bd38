// RUN: pyopt %s --generate-runtime-verification | FileCheck %s
// RUN: pyopt %s --generate-runtime-verification=verbose-level=0 | FileCheck %s --check-prefix=BRIEF
// RUN: not pyopt %s --generate-runtime-verification=verbose-level=2 2>&1 | FileCheck %s --check-prefix=LEVEL

// BRIEF: "ERROR: Runtime op verification failed\0A^ out-of-bounds access\0ALocation: loc(
// LEVEL: error: generate-runtime-verification pass: set verboseLevel to 0 or 1

// CHECK-LABEL: func @load
// CHECK: %[[ABOVE:.*]] = arith.cmpi sge, %arg1, %c0
// CHECK: %[[BELOW:.*]] = arith.cmpi slt, %arg1, %dim
// CHECK: %[[FITS:.*]] = arith.andi %[[ABOVE]], %[[BELOW]]
// CHECK: cf.assert %[[FITS]], "ERROR: Runtime op verification failed\0A%0 = memref.load %arg0[%arg1] : memref<?xf32>\0A^ out-of-bounds access
// CHECK-NEXT: memref.load
func.func @load(%m: memref<?xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<?xf32>
  return %x : f32
}

// CHECK-LABEL: func @views
// CHECK: ^ rank mismatch
// CHECK: ^ size mismatch of dim 0
// CHECK: ^ offset mismatch
// CHECK: ^ stride mismatch of dim 0
// CHECK: ^ size of 0-th source/target dim does not match
// CHECK: ^ memref is not aligned to 16
// CHECK: ^ static result dims in reassoc group do not divide src dim evenly
// CHECK: ^ offset 0 is out-of-bounds
// CHECK: ^ subview runs out-of-bounds along dimension 0
func.func @views(%u: memref<*xf32>, %m: memref<?xf32>, %i: index) {
  %ranked = memref.cast %u : memref<*xf32> to memref<4xf32>
  memref.copy %m, %ranked : memref<?xf32> to memref<4xf32>
  %aligned = memref.assume_alignment %m, 16 : memref<?xf32>
  %rows = memref.expand_shape %m [[0, 1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %part = memref.subview %m[%i] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  return
}

// CHECK-LABEL: func @tensors
// CHECK: ^ index is out of bounds
// CHECK: ^ size mismatch of dim 0
// CHECK: ^ extract_slice runs out-of-bounds along dimension 0
// CHECK: index.cmp slt
// CHECK-NEXT: scf.if
// CHECK: ^ dimension #0 of input/output operand #1 is incompatible with inferred dimension size
// CHECK-NEXT: }
// CHECK-NEXT: linalg.copy
func.func @tensors(%t: tensor<?xf32>, %i: index) {
  %n = tensor.dim %t, %i : tensor<?xf32>
  %known = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %part = tensor.extract_slice %t[0] [%i] [1] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.copy ins(%t : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  return
}
