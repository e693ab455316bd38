// REQUIRES: pyopt
// RUN: pyopt %s --inline --promote-buffers-to-stack --canonicalize | FileCheck %s

func.func private @use(memref<?xi32>)

func.func private @fixed() {
  %m = memref.alloca() : memref<4xi32>
  %any = memref.cast %m : memref<4xi32> to memref<?xi32>
  call @use(%any) : (memref<?xi32>) -> ()
  return
}

func.func private @sized(%n: index) {
  %m = memref.alloca(%n) : memref<?xi32>
  call @use(%m) : (memref<?xi32>) -> ()
  return
}

// CHECK-LABEL: @inlined
// CHECK: memref.alloca() : memref<4xi32>
// CHECK: scf.for
// CHECK-NOT: memref.alloca
// CHECK: call @sized
// CHECK: scf.forall
// CHECK-NEXT: call @fixed
func.func @inlined(%n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    func.call @fixed() : () -> ()
    func.call @sized(%i) : (index) -> ()
  }
  scf.forall (%i) in (%n) {
    func.call @fixed() : () -> ()
  }
  return
}

// CHECK-LABEL: @in_a_loop_of_branches
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: cf.br
func.func @in_a_loop_of_branches(%again: i1) {
  cf.br ^loop
^loop:
  call @fixed() : () -> ()
  cf.cond_br %again, ^loop, ^done
^done:
  return
}

// CHECK-LABEL: @promoted
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: scf.for
// CHECK: scf.forall
// CHECK-NEXT: memref.alloc()
func.func @promoted(%n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    %m = memref.alloc() : memref<4xi32>
    %any = memref.cast %m : memref<4xi32> to memref<?xi32>
    func.call @use(%any) : (memref<?xi32>) -> ()
  }
  scf.forall (%i) in (%n) {
    %m = memref.alloc() : memref<4xi32>
    %any = memref.cast %m : memref<4xi32> to memref<?xi32>
    func.call @use(%any) : (memref<?xi32>) -> ()
  }
  return
}

// CHECK-LABEL: @keeps_its_scope
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.alloca_scope
func.func @keeps_its_scope(%n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    memref.alloca_scope {
      %m = memref.alloca(%i) : memref<?xi32>
      func.call @use(%m) : (memref<?xi32>) -> ()
    }
  }
  return
}
