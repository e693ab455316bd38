// DEFINE: %{plugin} = --load-pass-plugin=%S/custom_ops.py
// DEFINE: %{opt} = pyopt %{plugin} --check-semantics

// RUN: %{opt} %s --canonicalize | %{opt} | FileCheck %s
// CHECK: %[[D:.*]] = toy.distances ins(%arg0, %arg1 : tensor<4x3xf32>, tensor<6x3xf32>)
// CHECK-NEXT: %[[R:.*]] = toy.relu %[[D]] : tensor<4x6xf32>
// CHECK-NEXT: "toy.power"(%[[R]]) <{exponent = 2 : i64}>
func.func @main(%a: tensor<4x3xf32>, %b: tensor<6x3xf32>, %d: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = toy.distances ins(%a, %b : tensor<4x3xf32>, tensor<6x3xf32>)
                     outs(%d : tensor<4x6xf32>) -> tensor<4x6xf32>
  %1 = toy.relu %0 : tensor<4x6xf32>
  %2 = toy.relu %1 : tensor<4x6xf32>
  %3 = "toy.power"(%2) <{exponent = 2}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return %3 : tensor<4x6xf32>
}

// RUN: %{opt} %s --linalg-generalize-named-ops | FileCheck %s --check-prefix=GENERIC
// GENERIC: iterator_types = ["parallel", "parallel", "reduction"]
// GENERIC: arith.subf
// GENERIC-NEXT: arith.mulf
// GENERIC-NEXT: arith.addf

// RUN: %{opt} %s --linalg-tile=sizes=2 | FileCheck %s --check-prefix=TILED
// TILED: scf.for
// TILED: toy.distances ins({{.*}} : tensor<2x3xf32>, tensor<6x3xf32>)

// RUN: %{opt} %s --mlir-print-op-generic | pyopt-run %{plugin} %s --same-as - | FileCheck %s --check-prefix=RUNS
// RUNS: @main agrees

// RUN: sed 's/exponent = 2/exponent = -2/' %s | not %{opt} 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: error: 'toy.power' op needs an exponent that is not negative
