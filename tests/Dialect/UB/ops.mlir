// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @ops(
func.func @ops() {
  // CHECK-NEXT: = ub.poison : tensor<?xf32>
  %0 = ub.poison : tensor<?xf32>
  // CHECK-NEXT: = ub.poison {tag} : index
  %1 = ub.poison {tag} <#ub.poison> : index
  return
}

// CHECK-LABEL: func.func @never(
func.func @never() {
  // CHECK-NEXT: ub.unreachable {tag}
  ub.unreachable {tag}
}
