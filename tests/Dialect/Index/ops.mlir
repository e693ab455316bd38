// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func @every_form
// CHECK-NEXT: %idx-3 = index.constant -3
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: %0 = index.sizeof
// CHECK-NEXT: %1 = index.ceildivs %arg0, %idx-3 {tag}
// CHECK-NEXT: %2 = index.cmp ule(%0, %1)
// CHECK-NEXT: %3 = index.casts %1 : index to i8
// CHECK-NEXT: %4 = index.castu %3 : i8 to index
func.func @every_form(%a: index) {
  %c = index.constant -3
  %t = index.bool.constant true
  %0 = index.sizeof
  %1 = index.ceildivs %a, %c {tag}
  %2 = index.cmp ule(%0, %1)
  %3 = index.casts %1 : index to i8
  %4 = index.castu %3 : i8 to index
  return
}
