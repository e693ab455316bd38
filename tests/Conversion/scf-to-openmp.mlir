// RUN: pyopt %s --convert-scf-to-openmp=num-threads=4 | FileCheck %s
// RUN: pyopt %s --convert-scf-to-openmp --convert-openmp-to-llvm | FileCheck %s --check-prefix=LLVM

// CHECK-LABEL: func @copy
// CHECK:      %[[FOUR:.*]] = llvm.mlir.constant(4 : i32)
// CHECK-NEXT: omp.parallel num_threads(%[[FOUR]] : i32) {
// CHECK-NEXT:   omp.wsloop {
// CHECK-NEXT:     omp.loop_nest (%[[I:.*]], %[[J:.*]]) : index = (%c0, %c0) to (%arg1, %arg1) step (%c1, %c1) collapse(2) {
// CHECK-NEXT:       memref.alloca_scope {
// CHECK-NEXT:         memref.store %arg2, %arg0[%[[I]], %[[J]]]
// LLVM-LABEL: llvm.func @copy
// LLVM:      omp.loop_nest (%{{.*}}, %{{.*}}) : i64 =
// LLVM-NEXT:   llvm.intr.stacksave
// LLVM:        llvm.store
// LLVM:        omp.yield
func.func @copy(%out: memref<?x?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    memref.store %x, %out[%i, %j] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: omp.declare_reduction @__scf_reduction : f32
// CHECK:   llvm.mlir.constant(-3.40282347E+38 : f32)
// CHECK: } combiner {
// CHECK:   arith.select
// CHECK-NOT: atomic
// CHECK-LABEL: omp.declare_reduction @__scf_reduction_0 : i32
// CHECK:   llvm.mlir.constant(-1 : i32)
// CHECK:   llvm.atomicrmw umin
// CHECK-LABEL: omp.declare_reduction @__scf_reduction_1 : vector<2xf32>
// CHECK:   llvm.mlir.constant(dense<1.000000e+00> : vector<2xf32>)
// CHECK-LABEL: func @reduce
// CHECK:      %[[MOST:.*]] = llvm.alloca %{{.*}} x f32
// CHECK-NEXT: llvm.store %cst, %[[MOST]]
// CHECK:      omp.wsloop reduction(@__scf_reduction %[[MOST]] -> %[[OWN:[a-z0-9]*]], @__scf_reduction_0
// CHECK:        %[[SO_FAR:.*]] = llvm.load %[[OWN]]
// CHECK-NEXT:   arith.cmpf olt, %[[SO_FAR]], %arg1
// CHECK-NEXT:   %[[NEW:.*]] = arith.select
// CHECK-NEXT:   llvm.store %[[NEW]], %[[OWN]]
// CHECK:      omp.terminator
// CHECK:      llvm.load %[[MOST]]
// LLVM-LABEL: omp.declare_reduction @__scf_reduction : f32
// LLVM:   llvm.fcmp "olt"
func.func @reduce(%n: index, %x: f32, %k: i32, %v: vector<2xf32>) -> (f32, i32, vector<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %r:3 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%zero, %k, %v) -> (f32, i32, vector<2xf32>) {
    scf.reduce(%x, %k, %v : f32, i32, vector<2xf32>) {
    ^bb0(%a: f32, %b: f32):
      %is_less = arith.cmpf olt, %a, %b : f32
      %s = arith.select %is_less, %b, %a : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      %is_less = arith.cmpi ule, %a, %b : i32
      %s = arith.select %is_less, %a, %b : i32
      scf.reduce.return %s : i32
    }, {
    ^bb0(%a: vector<2xf32>, %b: vector<2xf32>):
      %s = arith.mulf %a, %b : vector<2xf32>
      scf.reduce.return %s : vector<2xf32>
    }
  }
  return %r#0, %r#1, %r#2 : f32, i32, vector<2xf32>
}
