// REQUIRES: pyopt
// RUN: pyopt %s --affine-loop-fusion --check-semantics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @reshaped
// CHECK-NEXT: %alloc = memref.alloc()
// CHECK-NEXT: affine.for %arg2 = 0 to 3 {
// CHECK-NEXT:   affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:     %0 = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%arg2, %arg3)
// CHECK-NEXT:     %1 = affine.load %arg0[%0]
// CHECK-NEXT:     affine.store %1, %alloc[0, 0]
// CHECK-NEXT:     %2 = affine.load %alloc[0, 0]
// CHECK-NEXT:     affine.store %2, %arg1[%arg2, %arg3]
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @reshaped(%in: memref<12xi32>, %out: memref<3x4xi32>) {
  %t = memref.alloc() : memref<3x4xi32>
  affine.for %k = 0 to 12 {
    %x = affine.load %in[%k] : memref<12xi32>
    affine.store %x, %t[%k floordiv 4, %k mod 4] : memref<3x4xi32>
  }
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %x = affine.load %t[%i, %j] : memref<3x4xi32>
      affine.store %x, %out[%i, %j] : memref<3x4xi32>
    }
  }
  return
}

// CHECK-LABEL: func @fill_then_reduce
// CHECK-NEXT: affine.for %arg3 = 0 to 3 {
// CHECK-NEXT:   affine.store %arg2, %arg1[%arg3]
// CHECK-NEXT:   affine.for %arg4 = 0 to 4 {
// CHECK-NEXT:     %0 = affine.load %arg0[%arg3, %arg4]
// CHECK-NEXT:     %1 = affine.load %arg1[%arg3]
// CHECK-NEXT:     %2 = arith.addi %1, %0
// CHECK-NEXT:     affine.store %2, %arg1[%arg3]
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @fill_then_reduce(%in: memref<3x4xi32>, %out: memref<3xi32>, %zero: i32) {
  affine.for %i = 0 to 3 {
    affine.store %zero, %out[%i] : memref<3xi32>
  }
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %x = affine.load %in[%i, %j] : memref<3x4xi32>
      %s = affine.load %out[%i] : memref<3xi32>
      %t = arith.addi %s, %x : i32
      affine.store %t, %out[%i] : memref<3xi32>
    }
  }
  return
}

// Nothing reads the rest of the temporary, so only half of it is computed.
// CHECK-LABEL: func @shifted_half
// CHECK-NEXT: %alloc = memref.alloc()
// CHECK-NEXT: affine.for %arg2 = 0 to 4 {
// CHECK-NEXT:   %0 = affine.apply affine_map<(d0) -> (d0 + 3)>(%arg2)
// CHECK-NEXT:   %1 = affine.load %arg0[%0]
// CHECK-NEXT:   affine.store %1, %alloc[0]
// CHECK-NEXT:   %2 = affine.load %alloc[0]
// CHECK-NEXT:   affine.store %2, %arg1[%arg2]
// CHECK-NEXT: }
func.func @shifted_half(%in: memref<8xi32>, %out: memref<4xi32>) {
  %t = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    affine.store %x, %t[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %t[%i + 3] : memref<8xi32>
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func @siblings
// CHECK-NEXT: affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:   %0 = affine.load %arg0[%arg3]
// CHECK-NEXT:   affine.store %0, %arg1[%arg3]
// CHECK-NEXT:   %1 = affine.load %arg0[%arg3]
// CHECK-NEXT:   affine.store %1, %arg2[%arg3]
// CHECK-NEXT: }
func.func @siblings(%in: memref<4xi32>, %a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %in[%i] : memref<4xi32>
    affine.store %x, %a[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %in[%i] : memref<4xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  return
}
