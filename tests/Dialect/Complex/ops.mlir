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

// CHECK-LABEL: func.func @functions(
func.func @functions(%z: complex<f32>, %n: i32) {
  // CHECK-NEXT: %{{.*}} = complex.abs %{{.*}} : complex<f32>
  %0 = complex.abs %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.angle %{{.*}} : complex<f32>
  %1 = complex.angle %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.conj %{{.*}} : complex<f32>
  %2 = complex.conj %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.sign %{{.*}} : complex<f32>
  %3 = complex.sign %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.sqrt %{{.*}} : complex<f32>
  %4 = complex.sqrt %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.rsqrt %{{.*}} : complex<f32>
  %5 = complex.rsqrt %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.exp %{{.*}} : complex<f32>
  %6 = complex.exp %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.expm1 %{{.*}} : complex<f32>
  %7 = complex.expm1 %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.log %{{.*}} : complex<f32>
  %8 = complex.log %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.log1p %{{.*}} : complex<f32>
  %9 = complex.log1p %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.sin %{{.*}} : complex<f32>
  %10 = complex.sin %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.cos %{{.*}} : complex<f32>
  %11 = complex.cos %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.tan %{{.*}} : complex<f32>
  %12 = complex.tan %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.tanh %{{.*}} fastmath<afn> : complex<f32>
  %13 = complex.tanh %z fastmath<afn> : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.pow %{{.*}}, %{{.*}} : complex<f32>
  %14 = complex.pow %z, %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.atan2 %{{.*}}, %{{.*}} : complex<f32>
  %15 = complex.atan2 %z, %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.eq %{{.*}}, %{{.*}} : complex<f32>
  %16 = complex.eq %z, %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.neq %{{.*}}, %{{.*}} : complex<f32>
  %17 = complex.neq %z, %z : complex<f32>
  // CHECK-NEXT: %{{.*}} = complex.powi %{{.*}}, %{{.*}} : complex<f32>, i32
  %18 = complex.powi %z, %n : complex<f32>, i32
  // CHECK-NEXT: %{{.*}} = complex.bitcast %{{.*}} : complex<f32> to i64
  %19 = complex.bitcast %z : complex<f32> to i64
  return
}
