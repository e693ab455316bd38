// REQUIRES: pyopt, cc
// RUN: echo 'int answer(void) { return 42; }' | cc -shared -fPIC -x c - -o %t.so
// RUN: pyopt-run %s -entry-point-result=i32 -shared-libs=libmlir_runner_utils.so,%t.so | FileCheck %s
// CHECK: 42
llvm.func @answer() -> i32
llvm.func @main() -> i32 {
  %0 = llvm.call @answer() : () -> i32
  llvm.return %0 : i32
}
