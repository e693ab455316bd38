// REQUIRES: pyopt
// RUN: pyopt %s --optimize-for-cpu="vector-bits=256 registers=16" --check-semantics | FileCheck %s
// RUN: pyopt %s --optimize-for-cpu="vector-bits=512 registers=32" | FileCheck %s --check-prefix=WIDE

// The tile fills the registers, and stays in them while the sum runs.
// CHECK-LABEL: func.func @product
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.*}} outs(%{{.+}} : tensor<2x5x16xf32>)
//       CHECK:   %[[TILE:.+]] = vector.transfer_read {{.*}} {in_bounds = [true, true]} : tensor<12x32xf32>, vector<6x16xf32>
//       CHECK:   %[[SUMS:.+]] = scf.for {{.*}} iter_args(%[[SO_FAR:.+]] = %[[TILE]])
//       CHECK:     vector.transfer_read %[[PACKED]]
//       CHECK:     vector.outerproduct %{{.+}}, %{{.+}}, %[[SO_FAR]]
//       CHECK:   vector.transfer_write %[[SUMS]]
//  WIDE-LABEL: func.func @product
//        WIDE:   vector.outerproduct {{.*}} : vector<6xf32>, vector<32xf32>
func.func @product(%a: tensor<12x5xf32>, %b: tensor<5x32xf32>, %c: tensor<12x32xf32>) -> tensor<12x32xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<12x5xf32>, tensor<5x32xf32>) outs(%c : tensor<12x32xf32>) -> tensor<12x32xf32>
  return %r : tensor<12x32xf32>
}

// Only a tile at an edge is cut, and the casts of the body go with each factor.
// CHECK-LABEL: func.func @edges
//       CHECK:   arith.extsi
//       CHECK:   scf.if
//  CHECK-NEXT:     vector.transfer_read {{.*}} {in_bounds = [true, true]}
//       CHECK:   } else {
//   CHECK-NOT:     in_bounds = [true, true]
//       CHECK:   arith.extsi
//       CHECK:   vector.outerproduct
func.func @edges(%a: tensor<13x5xi8>, %b: tensor<5x35xi8>, %c: tensor<13x35xi32>) -> tensor<13x35xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<13x5xi8>, tensor<5x35xi8>) outs(%c : tensor<13x35xi32>) -> tensor<13x35xi32>
  return %r : tensor<13x35xi32>
}

// CHECK-LABEL: func.func @pool
//       CHECK:   iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "parallel"]
func.func @pool(%x: tensor<1x2x4x4xf32>, %w: tensor<2x2xf32>, %c: tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32> {
  %r = linalg.pooling_nchw_max ins(%x, %w : tensor<1x2x4x4xf32>, tensor<2x2xf32>) outs(%c : tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  return %r : tensor<1x2x3x3xf32>
}
