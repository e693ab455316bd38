// REQUIRES: pyopt
// RUN: pyopt --lower-to-llvm %s -o %t

// In a pipe, the result comes ahead of all that was printed after the last memref.
// RUN: pyopt-run -O3 -shared-libs=/none/libmlir_runner_utils.so,/none/libmlir_c_runner_utils.so.22.1 < %t \
// RUN:   | FileCheck %s
//      CHECK: 1
// CHECK-NEXT: Unranked Memref base@ = {{.*}} data =
// CHECK-NEXT: {{\[\[}}1, 1],
// CHECK-NEXT:  [1, 1]]
// CHECK-NEXT: 2.500000e-01
// CHECK-NEXT: 0.25
func.func private @printMemrefI32(tensor<*xi32> {bufferization.access = "read"})
func.func @main() -> f32 {
  %one = arith.constant 1 : i32
  vector.print %one : i32
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  %any = tensor.cast %ones : tensor<2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  %quarter = arith.constant 0.25 : f32
  vector.print %quarter : f32
  return %quarter : f32
}

// RUN: pyopt-run %t -e=negative --entry-point-result i64 --O0 | FileCheck %s --check-prefix=I64
// I64: {{^}}-7{{$}}
func.func @negative() -> i64 {
  %n = arith.constant -7 : i64
  return %n : i64
}

// What was printed before a fault is not lost.
// RUN: not pyopt-run %t -e fails 2>/dev/null | FileCheck %s --check-prefix=FAULT
// FAULT: on purpose
func.func @fails() -> f32 {
  %false = arith.constant false
  cf.assert %false, "on purpose"
  %zero = arith.constant 0.0 : f32
  return %zero : f32
}

// RUN: not pyopt-run %t -entry-point-result=void 2>&1 | FileCheck %s --check-prefix=RESULT
// RESULT: error: the entry point @main returns f32, but --entry-point-result is void

// RUN: not pyopt-run %t -e takes 2>&1 | FileCheck %s --check-prefix=ARGUMENTS
// ARGUMENTS: error: the entry point @takes must take no arguments
func.func @takes(%x: f32) -> f32 {
  return %x : f32
}

// RUN: not pyopt-run %t --shared-libs=libnone.so 2>&1 | FileCheck %s --check-prefix=LIBRARY
// LIBRARY: pyopt-run: cannot load the shared library 'libnone.so': {{.*}}No such file

// RUN: not pyopt-run %t -O2 --input x.npy 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: --input cannot be used with mlir-runner's flags
