// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @ops(
func.func @ops(%f: f32, %i: i16, %t: tensor<2x?xf64>) {
  // CHECK-NEXT: = math.rsqrt %arg2 fastmath<afn> : tensor<2x?xf64>
  %0 = math.rsqrt %t fastmath<afn> : tensor<2x?xf64>
  // CHECK-NEXT: = math.atan2 %arg0, %arg0 {tag} : f32
  %1 = math.atan2 %f, %f {tag} : f32
  // CHECK-NEXT: = math.fma %arg0, %arg0, %arg0 : f32
  %2 = math.fma %f, %f, %f : f32
  // CHECK-NEXT: = math.clampf %arg0 to [%1, %2] fastmath<nnan> : f32
  %3 = math.clampf %f to [%1, %2] fastmath<nnan> : f32
  // CHECK-NEXT: = math.ctlz %arg1 : i16
  %4 = math.ctlz %i : i16
  // CHECK-NEXT: = math.ipowi %arg1, %arg1 : i16
  %5 = math.ipowi %i, %i : i16
  // CHECK-NEXT: = math.fpowi %arg0, %arg1 : f32, i16
  %6 = math.fpowi %f, %i : f32, i16
  // CHECK-NEXT: %sin, %cos = math.sincos %arg0 : f32
  %7:2 = math.sincos %f : f32
  // CHECK-NEXT: = math.isnan %arg2 {fastmath = #arith.fastmath<ninf>} : tensor<2x?xf64>
  %8 = math.isnan %t {fastmath = #arith.fastmath<ninf>} : tensor<2x?xf64>
  return
}
