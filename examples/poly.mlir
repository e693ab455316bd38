// DEFINE: %{opt} = pyopt --load-pass-plugin=%S/poly.py --check-semantics

// RUN: %{opt} %s --canonicalize | FileCheck %s
// RUN: %{opt} %s --poly-to-tensor | FileCheck %s --check-prefix=LOWERED
// RUN: %{opt} %s --inline --sccp --loop-invariant-code-motion | FileCheck %s --check-prefix=GENERAL

!p = !poly.poly<3>

// CHECK-LABEL: func.func @square_of_x_plus_one() -> !poly.poly<3>
// CHECK-NEXT: poly.constant #poly.coefficients<1, 2, 1> : !poly.poly<3>
// CHECK-NEXT: return
// LOWERED-LABEL: func.func @square_of_x_plus_one() -> tensor<3xi32>
func.func @square_of_x_plus_one() -> !p {
  %0 = poly.constant #poly.coefficients<1, 1, 0> : !p
  %1 = poly.mul %0, %0 : !p
  return %1 : !p
}

// CHECK-LABEL: func.func @squares
// CHECK-NEXT: %[[SUM:.*]] = poly.add %arg0, %arg1
// CHECK-NEXT: %[[DIFFERENCE:.*]] = poly.sub %arg0, %arg1
// CHECK-NEXT: poly.mul %[[SUM]], %[[DIFFERENCE]]
func.func @squares(%x: !p, %y: !p) -> !p {
  %0 = poly.mul %x, %x : !p
  %1 = poly.mul %y, %y : !p
  %2 = poly.sub %0, %1 : !p
  return %2 : !p
}

// LOWERED-LABEL: func.func @main(%arg0: tensor<3xi32>, %arg1: i32) -> i32
// LOWERED: scf.for {{.*}} -> (tensor<3xi32>)
// LOWERED-NOT: poly.
func.func @main(%x: !p, %point: i32) -> i32 {
  %three = arith.constant 3 : index
  %0 = poly.repeat %three times from %x : !p {
  ^bb0(%so_far: !p):
    %twice = poly.add %x, %x : !p
    %next = poly.mul %so_far, %twice : !p
    poly.yield %next : !p
  }
  %1 = poly.eval %0 at %point : !p
  return %1 : i32
}

// The general passes ask only what the ops declare. `--inline` brings @double in, `--sccp` finds
// that the loop keeps %one as it is, and `--loop-invariant-code-motion` hoists the sum.
// GENERAL-NOT: @double
// GENERAL-LABEL: func.func @general
// GENERAL-NEXT: %[[ONE:.*]] = poly.constant #poly.coefficients<1, 0, 0>
// GENERAL-NEXT: %[[TWICE:.*]] = poly.add %arg0, %arg0
// GENERAL-NEXT: %[[POWER:.*]] = poly.repeat %arg1 times from %[[ONE]]
// GENERAL-NEXT: ^bb0
// GENERAL-NEXT: poly.mul %{{.*}}, %[[TWICE]]
// GENERAL-NOT: poly.repeat
// GENERAL: return %[[ONE]], %[[POWER]]
func.func private @double(%x: !p) -> !p {
  %0 = poly.add %x, %x : !p
  return %0 : !p
}

func.func @general(%x: !p, %n: index) -> (!p, !p) {
  %one = poly.constant #poly.coefficients<1, 0, 0> : !p
  %same = poly.repeat %n times from %one : !p {
  ^bb0(%so_far: !p):
    %next = poly.mul %so_far, %so_far : !p
    poly.yield %next : !p
  }
  %power = poly.repeat %n times from %same : !p {
  ^bb0(%so_far: !p):
    %twice = func.call @double(%x) : (!p) -> !p
    %next = poly.mul %so_far, %twice : !p
    poly.yield %next : !p
  }
  return %same, %power : !p, !p
}
