// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @ops(
func.func @ops(%f: f32, %z: complex<f32>) {
  // CHECK-NEXT: %cst = complex.constant [1.000000e+00, -2.000000e+00] {tag} : complex<f64>
  %0 = complex.constant [1.0, -2.0] {tag} : complex<f64>
  // CHECK-NEXT: = complex.create %arg0, %arg0 : complex<f32>
  %1 = complex.create %f, %f : complex<f32>
  // CHECK-NEXT: = complex.im %arg1 fastmath<nnan> : complex<f32>
  %2 = complex.im %z fastmath<nnan> : complex<f32>
  // CHECK-NEXT: = complex.neg %arg1 : complex<f32>
  %3 = complex.neg %z : complex<f32>
  // CHECK-NEXT: = complex.div %arg1, %0 fastmath<fast> : complex<f32>
  %4 = complex.div %z, %1 fastmath<fast> : complex<f32>
  return
}
