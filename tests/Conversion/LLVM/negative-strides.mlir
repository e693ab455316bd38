// REQUIRES: pyopt
// RUN: pyopt %s --finalize-memref-to-llvm | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: pyopt %s --lower-to-llvm | FileCheck %s --check-prefixes=CHECK,OWN

// A step back wraps as an unsigned number, which under `nuw` would be poison.
// CHECK-LABEL: @reversed
// CHECK-NOT: nuw
// CHECK: llvm.load
func.func @reversed(%m: memref<8xf32, strided<[-1], offset: 7>>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<8xf32, strided<[-1], offset: 7>>
  return %x : f32
}

// CHECK-LABEL: @unknown
// PLAIN: llvm.getelementptr inbounds|nuw
// OWN-NOT: nuw
// CHECK: llvm.load
func.func @unknown(%m: memref<8xf32, strided<[?]>>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<8xf32, strided<[?]>>
  return %x : f32
}
