// A math op never becomes a call of something else that has the name of the library's function.
// REQUIRES: pyopt
// RUN: pyopt %s --convert-math-to-libm | FileCheck %s

func.func @exp(%x: f64) -> f64 {
  return %x : f64
}
func.func private @sin(i32) -> i32
func.func private @cos(f64) -> f64

// CHECK-LABEL: @main
// CHECK-NEXT: math.exp %{{.*}} : f64
// CHECK-NEXT: math.sin
// CHECK-NEXT: call @cos(
// CHECK-NEXT: call @expf(
func.func @main(%x: f64, %y: f32) -> (f64, f32) {
  %0 = math.exp %x : f64
  %1 = math.sin %0 : f64
  %2 = math.cos %1 : f64
  %3 = math.exp %y : f32
  return %2, %3 : f64, f32
}
