// RUN: pyopt %s --lower-vector-mask --convert-vector-to-scf=lower-tensors | FileCheck %s --check-prefixes=CHECK,LOOPS
// RUN: pyopt %s --lower-vector-mask --convert-vector-to-scf=full-unroll | FileCheck %s --check-prefixes=CHECK,UNROLLED

// CHECK-LABEL: @masked_rows
// LOOPS:         %[[ROWS:.*]] = vector.type_cast %alloca : memref<vector<2x4xf32>> to memref<2xvector<4xf32>>
// LOOPS:         scf.for %[[K:.*]] = %c0 to %c2
// LOOPS:           scf.if
// LOOPS:             %[[ON:.*]] = memref.load %{{.*}}[%[[K]]] : memref<2xvector<4xi1>>
// LOOPS-NEXT:        vector.transfer_read %arg0[%{{.*}}, %arg1], %arg2, %[[ON]] : memref<?x?xf32>, vector<4xf32>
// LOOPS:           } else {
// LOOPS-NEXT:        %[[PADDING:.*]] = vector.broadcast %arg2 : f32 to vector<4xf32>
// LOOPS-NEXT:        memref.store %[[PADDING]], %[[ROWS]][%[[K]]]
// UNROLLED:      vector.broadcast %arg2 : f32 to vector<2x4xf32>
// UNROLLED:      scf.if
// UNROLLED-NEXT:   vector.extract %arg3[0]
// UNROLLED-NEXT:   vector.transfer_read %arg0[%arg1, %arg1]
// UNROLLED:      scf.if
// UNROLLED:        vector.extract %arg3[1]
func.func @masked_rows(%m: memref<?x?xf32>, %i: index, %x: f32, %on: vector<2x4xi1>) -> vector<2x4xf32> {
  %r = vector.mask %on { vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<2x4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @tensor
// LOOPS:         scf.for {{.*}} iter_args(%[[T:.*]] = %arg0)
// LOOPS:           vector.transfer_write %{{.*}}, %[[T]][%{{.*}}, %arg1] {in_bounds = [true]} : vector<4xf32>
// UNROLLED-NEXT: vector.transfer_write %arg2, %arg0
func.func @tensor(%t: tensor<?x?xf32>, %i: index, %v: vector<2x4xf32>) -> tensor<?x?xf32> {
  %r = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @column
// CHECK:         scf.for %[[K:.*]] = %c0 to %c4
// CHECK:           %[[X:.*]] = memref.load %arg0[%{{.*}}, %arg1]
// CHECK-NEXT:      vector.insert %[[X]], %{{.*}} [%[[K]]]
func.func @column(%m: memref<?x?xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @print
// CHECK:         arith.extui %arg0 : vector<3xi1> to vector<3xi8>
// CHECK-NEXT:    vector.print punctuation <open>
// CHECK-NEXT:    scf.for
// CHECK:           vector.print %{{.*}} : i8 punctuation <no_punctuation>
// CHECK:             vector.print punctuation <comma>
// CHECK:         vector.print punctuation <close>
// CHECK-NEXT:    vector.print{{$}}
func.func @print(%v: vector<3xi1>) {
  vector.print %v : vector<3xi1>
  return
}
