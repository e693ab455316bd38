// RUN: pyopt %s --convert-linalg-to-loops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @matvec
// CHECK: %[[ROWS:.*]] = memref.dim %arg0, %c0
// CHECK-NEXT: scf.for %[[I:.*]] = %c0 to %[[ROWS]] step %c1 {
// CHECK-NEXT: scf.for %[[K:.*]] = %c0 to %c4 step %c1 {
// CHECK-NEXT: %[[A:.*]] = memref.load %arg0[%[[I]], %[[K]]]
// CHECK-NEXT: %[[X:.*]] = memref.load %arg1[%[[K]]]
// CHECK-NEXT: %[[Y:.*]] = memref.load %arg2[%[[I]]]
// CHECK-NEXT: %[[PRODUCT:.*]] = arith.mulf %[[A]], %[[X]]
// CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[Y]], %[[PRODUCT]]
// CHECK-NEXT: memref.store %[[SUM]], %arg2[%[[I]]]
func.func @matvec(%a: memref<?x4xf32>, %x: memref<4xf32>, %y: memref<?xf32>) {
  linalg.matvec ins(%a, %x : memref<?x4xf32>, memref<4xf32>) outs(%y : memref<?xf32>)
  return
}

// CHECK-LABEL: func @window
// CHECK: scf.for %[[I:.*]] = %c0 to %c6
// CHECK-NEXT: scf.for %[[K:.*]] = %c0 to %c3
// CHECK-NEXT: %[[AT:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[I]], %[[K]])
// CHECK-NEXT: memref.load %arg0[%[[AT]]]
func.func @window(%x: memref<8xf32>, %k: memref<3xf32>, %y: memref<6xf32>) {
  linalg.conv_1d ins(%x, %k : memref<8xf32>, memref<3xf32>) outs(%y : memref<6xf32>)
  return
}

// CHECK-LABEL: func @counter_and_scalar
// CHECK: scf.for %[[I:.*]] = %c0 to %c5
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[I]], %arg0
// CHECK-NEXT: memref.store %[[SUM]], %arg1[%[[I]]]
func.func @counter_and_scalar(%start: index, %y: memref<5xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%start : index) outs(%y : memref<5xindex>) {
  ^bb0(%s: index, %out: index):
    %i = linalg.index 0 : index
    %0 = arith.addi %i, %s : index
    linalg.yield %0 : index
  }
  return
}

// CHECK-LABEL: func @no_loops
// CHECK-NEXT: memref.store %arg0, %arg1[]
func.func @no_loops(%x: f32, %y: memref<f32>) {
  linalg.fill ins(%x : f32) outs(%y : memref<f32>)
  return
}

// CHECK-LABEL: func @tensors_stay
// CHECK-NEXT: linalg.fill
func.func @tensors_stay(%x: f32, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
