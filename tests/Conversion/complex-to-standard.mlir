// RUN: pyopt %s --convert-complex-to-standard=complex-range=basic | FileCheck %s

// CHECK-LABEL: @sum
// CHECK: %[[REAL:.*]] = arith.addf {{.*}} fastmath<contract>
// CHECK: %[[IMAGINARY:.*]] = arith.addf {{.*}} fastmath<contract>
// CHECK: complex.create %[[REAL]], %[[IMAGINARY]]
func.func @sum(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %r = complex.add %a, %b fastmath<contract> : complex<f32>
  return %r : complex<f32>
}

// The steps may meet 0 / 0, so they do not inherit the promise of no NaN.
// CHECK-LABEL: @magnitude
// CHECK: arith.minimumf {{.*}} fastmath<nnan>
// CHECK-NEXT: arith.divf %{{[0-9]+}}, %{{[0-9]+}} : f64
func.func @magnitude(%a: complex<f64>) -> f64 {
  %r = complex.abs %a fastmath<nnan> : complex<f64>
  return %r : f64
}

// CHECK-LABEL: @quotient
// CHECK-COUNT-2: arith.divf
// CHECK-NEXT: complex.create
func.func @quotient(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %r = complex.div %a, %b : complex<f32>
  return %r : complex<f32>
}
