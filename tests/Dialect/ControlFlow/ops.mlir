// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: func @assertion
// CHECK-NEXT: cf.assert %arg0, "two\0Alines" {my.tag}
// GENERIC: "cf.assert"(%{{.*}}) <{msg = "two\0Alines"}> {my.tag} : (i1) -> ()
func.func @assertion(%ok: i1) {
  cf.assert %ok, "two\nlines" {my.tag}
  return
}

// CHECK-LABEL: func @branches
// CHECK-NEXT: cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i32), ^bb2
// CHECK-NEXT: ^bb1(%0: i32): // 2 preds: ^bb0, ^bb2
// CHECK: cf.br ^bb1(%arg1 : i32) {my.tag}
// GENERIC: <{branch_weights = array<i32: 9, 1>, operandSegmentSizes = array<i32: 1, 1, 0>}>
func.func @branches(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c weights([9, 1]), ^exit(%x : i32), ^detour
^exit(%y: i32):
  return %y : i32
^detour:
  cf.br ^exit(%x : i32) {my.tag}
}

// A negative case is shown as its bits.
// CHECK-LABEL: func @switches
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 255: ^bb2(%arg0 : i8),
// CHECK-NEXT: 3: ^bb1
// CHECK-NEXT: ]
// CHECK: default: ^bb2(%arg0 : i8)]
// GENERIC: case_operand_segments = array<i32: 1, 0>, case_values = dense<[-1, 3]> : vector<2xi8>
func.func @switches(%x: i8) {
  cf.switch %x : i8, [default: ^other, -1: ^exit(%x : i8), 3: ^other]
^other:
  cf.switch %x : i8, [default: ^exit(%x : i8)]
^exit(%y: i8):
  return
}
