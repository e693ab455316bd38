// REQUIRES: pyopt
// DEFINE: %{opt} = pyopt %s -o %t --load-pass-plugin=%S/Inputs/plugin.py --find-squares

// RUN: %{opt} --explain --verify-diagnostics
// RUN: %{opt} --explain 2>&1 | FileCheck %s
// CHECK: remark: product_to_square did not apply: i8 is not among the widths
// CHECK: remark: product_to_square did not apply: the factors differ (and likewise at 3 more ops)
// CHECK-NOT: remark:
// CHECK: find-squares: 1 rewrite
// CHECK-NEXT: 1 product_to_square
// CHECK-NEXT: misses not shown: 3

// RUN: %{opt} --explain=product_to_square 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: %{opt} --explain=all 2>&1 | FileCheck %s --check-prefix=ALL
// ALL-COUNT-4: remark: {{.*}} the factors differ{{$}}

func.func @f(%x: i32, %y: i32, %narrow: i8) -> (i32, i8) {
  // expected-remark @+1 {{i8 is not among the widths}}
  %small = arith.muli %narrow, %narrow : i8
  %square = arith.muli %x, %x : i32
  // expected-remark @+1 {{the factors differ}}
  %a = arith.muli %square, %y : i32
  // expected-remark @+1 {{the factors differ}}
  %b = arith.muli %a, %y : i32
  // expected-remark @+1 {{the factors differ}}
  %c = arith.muli %b, %y : i32
  // expected-remark @+1 {{the factors differ}}
  %d = arith.muli %c, %y : i32
  return %d, %small : i32, i8
}
