// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @what_counters_tell
// CHECK-NEXT: affine.for %arg2 = 0 to 32 step 8 {
// CHECK-NEXT:   affine.for %arg3 = 0 to 8 {
// CHECK-NEXT:     affine.store %arg1, %arg0[%arg2 floordiv 8, %arg3]
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @what_counters_tell(%m: memref<8x8xf32>, %x: f32) {
  %zero = arith.constant 0 : index
  %any = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  affine.for %i = %zero to 32 step 8 {
    affine.for %j = 0 to min affine_map<(d0) -> (8, 64 - d0)>(%i) {
      %k = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      affine.store %x, %any[%k floordiv 8, %k mod 8] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @idle_loops
// CHECK-NEXT: %0 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg0) -> (f32) {
// CHECK-NEXT:   affine.yield %arg1
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %arg1, %0 : f32, f32, f32
func.func @idle_loops(%a: f32, %b: f32, %n: index) -> (f32, f32, f32) {
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %surely = affine.for %i = 0 to 4 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %perhaps = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  return %never, %surely, %perhaps : f32, f32, f32
}

// CHECK-LABEL: func @conditions
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 3 >= 0)>()[%arg2] {
// CHECK-NEXT:   affine.store %arg1, %arg0[1]
// CHECK-NEXT: }
func.func @conditions(%m: memref<8xf32>, %x: f32, %n: index) {
  %one = arith.constant 1 : index
  affine.if affine_set<(d0) : (d0 == 0)>(%one) {
    affine.store %x, %m[0] : memref<8xf32>
  }
  %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  affine.if affine_set<(d0) : (d0 >= 4)>(%next) {
    affine.store %x, %m[1] : memref<8xf32>
  } else {
  }
  return
}

memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>

// CHECK-LABEL: func @constant_global
// CHECK-NEXT: %c3_i32 = arith.constant 3
// CHECK-NEXT: return %c3_i32
func.func @constant_global() -> i32 {
  %table = memref.get_global @table : memref<2x2xi32>
  %x = affine.load %table[1, 0] : memref<2x2xi32>
  return %x : i32
}
