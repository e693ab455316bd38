// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @sequential
// CHECK-NEXT: %0 = affine.for %arg4 = max affine_map<(d0)[s0] -> (d0, s0)>(%arg1)[%arg2] to %arg2 step 2 iter_args(%arg5 = %arg3) -> (f32) {
// CHECK-NEXT:   %1 = affine.load %arg0[%arg4 + symbol(%arg1) * 2, (%arg4 - 1) mod 8]
// CHECK-NEXT:   %2 = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 - 4 == 0)>(%arg4)[%arg1] -> f32 {
// CHECK-NEXT:     affine.yield %1
// CHECK-NEXT:   } else {
// CHECK-NEXT:     affine.yield %arg5
// CHECK-NEXT:   }
// CHECK-NEXT:   affine.yield %2
// CHECK-NEXT: } {tag}
// CHECK-NEXT: return %0
func.func @sequential(%m: memref<?x8xf32>, %a: index, %b: index, %zero: f32) -> f32 {
  %sum = affine.for %i = max affine_map<(d0)[s0] -> (d0, s0)>(%a)[%b] to %b step 2 iter_args(%s = %zero) -> f32 {
    %x = affine.load %m[symbol(%a) * 2 + %i, (%i - 1) mod 8] : memref<?x8xf32>
    %y = affine.if affine_set<(d0)[s0] : (d0 >= s0, d0 == 4)>(%i)[%a] -> f32 {
      affine.yield %x : f32
    } else {
      affine.yield %s : f32
    }
    affine.yield %y : f32
  } {tag}
  return %sum : f32
}

// CHECK-LABEL: func @parallel
// CHECK-NEXT: %0 = affine.parallel (%arg3, %arg4) = (max(0, %arg0), symbol(%arg1)) to (min(%arg0, %arg1 + 1), 4) step (2, 1) reduce ("addf") -> (f32) {
// CHECK-NEXT:   affine.yield %arg2
// CHECK-NEXT: }
// CHECK-NEXT: return %0
func.func @parallel(%a: index, %b: index, %x: f32) -> f32 {
  %sum = affine.parallel (%i, %j) = (max(0, %a), symbol(%b)) to (min(%a, %b + 1), 4) step (2, 1) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  return %sum : f32
}

// CHECK-LABEL: func @accesses
// CHECK-NEXT: %0 = affine.vector_load %arg0[%arg2]
// CHECK-NEXT: affine.vector_store %0, %arg0[4]
// CHECK-NEXT: affine.prefetch %arg0[%arg2 + 1], write, locality<2>, instr
// CHECK-NEXT: affine.dma_start %arg0[0], %arg0[%arg2], %arg1[0], %arg2, %arg2, %arg2
// CHECK-NEXT: affine.dma_wait %arg1[0], %arg2
func.func @accesses(%m: memref<8xf32>, %tag: memref<1xi32>, %i: index) {
  %v = affine.vector_load %m[%i] : memref<8xf32>, vector<4xf32>
  affine.vector_store %v, %m[4] : memref<8xf32>, vector<4xf32>
  affine.prefetch %m[%i + 1], write, locality<2>, instr : memref<8xf32>
  affine.dma_start %m[0], %m[%i], %tag[0], %i, %i, %i : memref<8xf32>, memref<8xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  return
}

// CHECK-LABEL: func @groups_of_no_rank
// CHECK-NEXT: affine.parallel (%arg0) = (0) to (4) {
func.func @groups_of_no_rank() {
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<i32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<i32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: index):
    "affine.yield"() : () -> ()
  }) : () -> ()
  return
}
