// REQUIRES: pyopt
// RUN: pyopt %s --convert-scf-to-openmp --scf-forall-to-openmp --explain 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// The greatest of nothing but minus infinity is minus infinity.
// CHECK-LABEL: omp.declare_reduction @__scf_reduction : f32
// CHECK: llvm.mlir.constant(0xFF800000 : f32)
// CHECK-LABEL: omp.declare_reduction @__scf_reduction_0 : i1
// CHECK-NOT: atomic
// CHECK-LABEL: func @more_reductions
// CHECK: omp.parallel
func.func @more_reductions(%n: index, %x: f32, %p: i1) -> (f32, i1) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %p) -> (f32, i1) {
    scf.reduce(%x, %p : f32, i1) {
    ^bb0(%a: f32, %b: f32):
      %is_more = arith.cmpf ogt, %a, %b : f32
      %s = arith.select %is_more, %a, %b : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%a: i1, %b: i1):
      %s = arith.andi %b, %a : i1
      scf.reduce.return %s : i1
    }
  }
  return %r#0, %r#1 : f32, i1
}

// CHECK-LABEL: func @no_neutral_element
// CHECK-NOT: omp
// WHY-DAG: a reduction is no sum, product, bitwise op, minimum or maximum
// WHY-DAG: it reduces 'index', which the llvm dialect cannot load or store
func.func @no_neutral_element(%n: index, %x: i32) -> (i32, index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.subi %a, %b : i32
      scf.reduce.return %s : i32
    }
  }
  %q = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  return %r, %q : i32, index
}

// CHECK-LABEL: func @forall
// CHECK:      %[[IS_LARGE:.*]] = arith.cmpi sge, %{{.*}}, %c8092
// CHECK:      omp.parallel if(%[[IS_LARGE]]) {
// CHECK-NEXT:   memref.alloc() : memref<100xf32>
// CHECK-NEXT:   omp.wsloop nowait schedule(guided) {
// CHECK-NEXT:     omp.loop_nest
// CHECK-NEXT:       memref.alloc(%{{.*}}) : memref<?xf32>
// CHECK-NEXT:       scf.forall
// WHY-DAG: the loop around it has the threads
func.func @forall(%in: memref<100xf32>, %out: memref<?xf32>, %n: index) {
  scf.forall (%i) in (%n) {
    %scratch = memref.alloc() : memref<100xf32>
    %growing = memref.alloc(%i) : memref<?xf32>
    scf.forall (%j) in (100) {
      %x = memref.load %in[%j] : memref<100xf32>
      memref.store %x, %scratch[%j] : memref<100xf32>
    }
    %y = memref.load %scratch[%i] : memref<100xf32>
    memref.store %y, %out[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @left_alone
// CHECK-NOT: omp
// WHY-DAG: its buffers have fewer than 8192 elements
// WHY-DAG: it has shared outputs, or no dimension
func.func @left_alone(%out: memref<100xindex>, %t: tensor<9999xf32>) -> tensor<9999xf32> {
  scf.forall (%i) in (100) {
    memref.store %i, %out[%i] : memref<100xindex>
  }
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<9999xf32> {
    scf.forall.in_parallel {}
  }
  return %r : tensor<9999xf32>
}
