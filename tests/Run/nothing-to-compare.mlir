// REQUIRES: pyopt
// A comparison of nothing is no agreement.

// RUN: not pyopt-run %s --same-as %s | FileCheck %s
// CHECK: @silent could not be compared: it returns, stores and prints no defined value
// CHECK: @undefined could not be compared: it returns, stores and prints no defined value
// CHECK: @empty could not be compared
// CHECK: @some agrees: 3 elements in 3 runs

// RUN: not pyopt %s --cse --check-semantics 2>&1 | FileCheck %s --check-prefix=PASS
// PASS: warning: @silent is not checked: it returns, stores and prints no defined value
// PASS: warning: @undefined is not checked
// PASS: warning: @empty is not checked
// PASS-NOT: warning

// RUN: not pyopt %s --convert-func-to-llvm --check-semantics 2>&1 | FileCheck %s --check-prefix=GONE
// GONE: warning: @some is not checked: the pass convert-func-to-llvm leaves no 'func.func' of that name

// RUN: echo 'func.func private @f()' | not pyopt --cse --check-semantics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NONE
// NONE: warning: nothing is checked

func.func @silent(%x: i8) {
  call @helper() : () -> ()
  return
}
func.func private @helper() {
  return
}
func.func @undefined() -> tensor<2xf32> {
  %0 = tensor.empty() : tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @empty(%x: tensor<0xf32>) -> tensor<0xf32> {
  return %x : tensor<0xf32>
}
func.func @some(%x: i8) -> i8 {
  return %x : i8
}
