// REQUIRES: pyopt
// RUN: pyopt %s --convert-complex-to-llvm --convert-math-to-llvm | FileCheck %s

// LLVM holds these floats as integers, so the ops that compute on them stay.

// CHECK: complex.mul
// CHECK: complex.abs
// CHECK: math.sincos
func.func @main(%z: complex<f8E5M2>) -> (f8E5M2, f8E5M2) {
  %square = complex.mul %z, %z : complex<f8E5M2>
  %length = complex.abs %square : complex<f8E5M2>
  %sin, %cos = math.sincos %length : f8E5M2
  return %sin, %cos : f8E5M2, f8E5M2
}
