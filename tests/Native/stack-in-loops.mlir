// REQUIRES: pyopt
// RUN: pyopt-run %s --native | FileCheck %s
// RUN: pyopt %s --convert-scf-to-openmp | FileCheck %s --check-prefix=OMP

// Each long loop would take far more than the stack has, if its iterations gave nothing back.

!any = memref<*xindex>

func.func private @same(%m: !any) -> !any {
  return %m : !any
}

func.func private @takers(%m: memref<?x?xindex>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %dim = arith.andi %i, %c1 : index
    %size = memref.dim %m, %dim : memref<?x?xindex>
    %any = memref.cast %m : memref<?x?xindex> to !any
    %returned = func.call @same(%any) : (!any) -> !any
    %again = memref.dim %returned, %dim : !any
    %scratch = memref.alloca(%size) : memref<?xindex>
    memref.store %again, %scratch[%dim] : memref<?xindex>
    %kept = memref.load %scratch[%dim] : memref<?xindex>
    %next = arith.addi %sum, %kept : index
    scf.yield %next : index
  }
  return %r : index
}

func.func private @branches(%m: memref<?x?xindex>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^loop(%c0 : index)
^loop(%i: index):
  %dim = arith.andi %i, %c1 : index
  %size = memref.dim %m, %dim : memref<?x?xindex>
  %next = arith.addi %i, %size : index
  %goes_on = arith.cmpi slt, %next, %n : index
  cf.cond_br %goes_on, ^loop(%next : index), ^done
^done:
  return %next : index
}

// The descriptor that the next iteration reads must stay.
func.func private @carried(%first: !any, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first, %sum = %c0) -> (!any, index) {
    %m = memref.alloc(%i) : memref<?xindex>
    %new = memref.cast %m : memref<?xindex> to !any
    %size = memref.dim %old, %c0 : !any
    %next = arith.addi %sum, %size : index
    scf.yield %new, %next : !any, index
  }
  return %r#1 : index
}

// OMP-LABEL: @reductions
// OMP: llvm.alloca
// OMP: scf.for
// OMP-NOT: llvm.alloca
// OMP: omp.parallel
func.func private @reductions(%n: index, %step: index, %x: i32) {
  scf.for %i = %step to %n step %step {
    %r = scf.parallel (%j) = (%step) to (%n) step (%step) init (%x) -> i32 {
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %sum = arith.addi %a, %b : i32
        scf.reduce.return %sum : i32
      }
    }
  }
  return
}

// CHECK: 10000000
// CHECK-NEXT: 4000000
// CHECK-NEXT: 5
func.func @main() {
  %c4 = arith.constant 4 : index
  %n = arith.constant 4000000 : index
  %fixed = memref.alloc() : memref<2x3xindex>
  %m = memref.cast %fixed : memref<2x3xindex> to memref<?x?xindex>
  %any = memref.cast %fixed : memref<2x3xindex> to !any
  %a = call @takers(%m, %n) : (memref<?x?xindex>, index) -> index
  vector.print %a : index
  %b = call @branches(%m, %n) : (memref<?x?xindex>, index) -> index
  vector.print %b : index
  %c = call @carried(%any, %c4) : (!any, index) -> index
  vector.print %c : index
  return
}
