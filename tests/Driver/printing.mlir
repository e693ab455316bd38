// RUN: pyopt %s | FileCheck %s
// CHECK: #map = affine_map
// CHECK: dense<[1, 2, 3]>
// CHECK: weights: "0x01000000AABB"

// RUN: pyopt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// GENERIC: "arith.constant"() <{value = dense<[1, 2, 3]> : tensor<3xi8>}> : () -> tensor<3xi8>

// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL
// LOCAL: attributes {order = affine_map<(d0) -> (d0)>}
// LOCAL-NOT: dialect_resources

// RUN: pyopt %s --mlir-print-debuginfo | FileCheck %s --check-prefix=DEBUG
// DEBUG: dense<[1, 2, 3]> : tensor<3xi8> loc(#[[BIAS:loc[0-9]*]])
// DEBUG: #[[BIAS]] = loc("bias")

// RUN: pyopt %s --mlir-print-skip-regions | FileCheck %s --check-prefix=SKIPPED
// SKIPPED: module {...}

// RUN: pyopt %s --mlir-use-nameloc-as-prefix | FileCheck %s --check-prefix=NAMES
// NAMES: %bias = arith.constant

// RUN: pyopt %s --mlir-elide-elementsattrs-if-larger 2 | FileCheck %s --check-prefix=ELIDED
// ELIDED: dense_resource<__elided__> : tensor<3xi8>

// RUN: pyopt %s --mlir-print-elementsattrs-with-hex-if-larger=0x2 | FileCheck %s --check-prefix=HEX
// RUN: pyopt %s --mlir-print-elementsattrs-with-hex-if-larger=-1 | FileCheck %s
// HEX: dense<"0x010203">

// RUN: pyopt %s --mlir-elide-resource-strings-if-larger=16 | FileCheck %s
// RUN: pyopt %s --mlir-elide-resource-strings-if-larger=15 | FileCheck %s --check-prefix=SHORT
// SHORT: dense_resource<weights>
// SHORT-NOT: weights

func.func @f() attributes {order = affine_map<(i) -> (i)>} {
  %0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8> loc("bias")
  %1 = arith.constant dense_resource<weights> : tensor<2xi8>
  return
}

{-# dialect_resources: {builtin: {weights: "0x01000000aabb"}} #-}
