// RUN: pyopt %s --mem2reg | FileCheck %s

// CHECK-LABEL: @loop
// CHECK-NEXT: cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT: ^bb1(%[[OLD:.*]]: i32):
// CHECK-NEXT: %[[NEW:.*]] = arith.muli %[[OLD]], %[[OLD]]
// CHECK-NEXT: cf.cond_br %arg1, ^bb1(%[[NEW]] : i32), ^bb2
// CHECK: return %[[NEW]]
func.func @loop(%x: i32, %again: i1) -> i32 {
  %cell = memref.alloca() : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  cf.br ^loop
^loop:
  %old = memref.load %cell[] : memref<i32>
  %new = arith.muli %old, %old : i32
  memref.store %new, %cell[] : memref<i32>
  cf.cond_br %again, ^loop, ^exit
^exit:
  %r = memref.load %cell[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @cell_in_a_cell
// CHECK-NEXT: %[[POISON:.*]] = ub.poison : i32
// CHECK-NEXT: return %[[POISON]]
func.func @cell_in_a_cell() -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %same = memref.load %outer[] : memref<memref<i32>>
  %r = memref.load %same[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @stay
// CHECK-COUNT-3: memref.alloca
func.func @stay(%c: i1, %x: i32) -> memref<i32> {
  %escapes = memref.alloca() : memref<i32>
  %two_elements = memref.alloca() : memref<2xi32>
  %used_in_a_region = memref.alloca() : memref<i32>
  scf.if %c { memref.store %x, %used_in_a_region[] : memref<i32> }
  return %escapes : memref<i32>
}

// CHECK-LABEL: @slot
// CHECK-NOT: llvm.alloca
// CHECK: llvm.return %arg0
llvm.func @slot(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %r : i32
}
