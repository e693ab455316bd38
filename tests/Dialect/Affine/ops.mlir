// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-DAG: #[[$SUM:.+]] = affine_map<(d0)[s0] -> (d0 * 4 + s0)>
// CHECK-DAG: #[[$ENDS:.+]] = affine_map<(d0) -> (-d0 + 10, 3)>

// CHECK-LABEL: func @maps
// CHECK: affine.apply #[[$SUM]](%arg0)[%arg1] {note}
// CHECK: affine.min #[[$ENDS]](%arg0){{$}}
// CHECK: affine.max #[[$ENDS]](%arg1){{$}}
func.func @maps(%i: index, %n: index) {
  %0 = affine.apply affine_map<(i)[n] -> (4 * i + n)>(%i)[%n] {note}
  %1 = affine.min affine_map<(i) -> (10 - i, 3)>(%i)
  %2 = affine.max affine_map<(i)[] -> (10 - i, 3)>(%n)[]
  return
}

// CHECK-LABEL: func @digits
// CHECK: %0:3 = affine.delinearize_index %arg0 into (%arg1, 7) : index, index, index
// CHECK: affine.linearize_index disjoint [%0#2, %0#1] by (7, %arg1) : index
// CHECK: affine.linearize_index [%0#0, %arg0] by (5) : index
func.func @digits(%i: index, %n: index) {
  %0:3 = affine.delinearize_index %i into (%n, 7) : index, index, index
  %1 = affine.linearize_index disjoint [%0#2, %0#1] by (7, %n) : index
  %2 = affine.linearize_index [%0#0, %i] by (5) : index
  return
}
