// RUN: pyopt %s --affine-loop-tile=tile-sizes=8 --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @partial_and_full
// CHECK-NEXT: affine.for %arg3 = 0 to %arg1 step 8 {
// CHECK-NEXT:   affine.for %arg4 = 0 to 16 step 8 {
// CHECK-NEXT:     affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%arg3)[%arg1] {
// CHECK-NEXT:       affine.for %arg6 = affine_map<(d0) -> (d0)>(%arg4) to affine_map<(d0) -> (d0 + 8)>(%arg4) step 2 {
// CHECK-NEXT:         affine.store %arg2, %arg0[%arg5, %arg6]
// CHECK-NEXT:       }
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: }
func.func @partial_and_full(%m: memref<?x16xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 16 step 2 {
      affine.store %x, %m[%i, %j] : memref<?x16xf32>
    }
  }
  return
}
