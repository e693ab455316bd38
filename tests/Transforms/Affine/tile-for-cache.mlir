// RUN: pyopt %s --affine-loop-tile="cache-size=4 separate" --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @sixteen_times_the_cache
// CHECK-NEXT: affine.for %arg2 = 0 to 128 step 4 {
// CHECK-NEXT:   affine.for %arg3 = 0 to 128 step 4 {
// CHECK-NEXT:     affine.if affine_set<() : (0 == 0)>() {
// CHECK-NEXT:       affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 4)>(%arg2) {
// CHECK-NEXT:         affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 4)>(%arg3) {
// CHECK-NEXT:           affine.store %arg1, %arg0[%arg4, %arg5]
// CHECK-NEXT:         }
// CHECK-NEXT:       }
// CHECK-NEXT:     } else {
// CHECK-NEXT:       affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 4)>(%arg2) {
// CHECK-NEXT:         affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 4)>(%arg3) {
// CHECK-NEXT:           affine.store %arg1, %arg0[%arg4, %arg5]
// CHECK-NEXT:         }
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @sixteen_times_the_cache(%m: memref<128x128xf32>, %x: f32) {
  affine.for %i = 0 to 128 {
    affine.for %j = 0 to 128 {
      affine.store %x, %m[%i, %j] : memref<128x128xf32>
    }
  }
  return
}
