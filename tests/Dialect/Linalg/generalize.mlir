// RUN: pyopt %s --split-input-file --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @convolution
// CHECK-NEXT: linalg.generic
// CHECK-SAME:   (d0, d1 * 2 + d4 * 4, d2 * 3 + d5 * 5, d6)>
// CHECK-SAME:   (d4, d5, d6, d3)>
// CHECK-SAME:   (d0, d1, d2, d3)>
// CHECK-SAME:   ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]
// CHECK-NEXT: ^bb0(%[[IMAGE:.+]]: i8, %[[FILTER:.+]]: i8, %[[ZI:.+]]: i32, %[[ZK:.+]]: i32, %out: i32):
// CHECK-NEXT:   %0 = arith.extsi %[[IMAGE]] : i8 to i32
// CHECK-NEXT:   %1 = arith.subi %0, %[[ZI]]
// CHECK-NEXT:   %2 = arith.extsi %[[FILTER]] : i8 to i32
// CHECK-NEXT:   %3 = arith.subi %2, %[[ZK]]
// CHECK-NEXT:   %4 = arith.muli %1, %3
// CHECK-NEXT:   %5 = arith.addi %out, %4
func.func @convolution(%a: memref<?x?x?x?xi8>, %zero: i32, %c: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[4, 5]> : tensor<2xi64>}
      ins(%a, %a, %zero, %zero : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%c : memref<?x?x?x?xi32>)
  return
}

// -----

// CHECK-LABEL: @pooling
// CHECK-NEXT: (d0, d1 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   %0 = arith.extui %in : i8 to i32
// CHECK-NEXT:   %1 = arith.maxui %out, %0
func.func @pooling(%a: memref<?x?x?xi8>, %window: memref<3xi8>, %c: memref<?x?x?xi32>) {
  linalg.pooling_nwc_max_unsigned ins(%a, %window : memref<?x?x?xi8>, memref<3xi8>) outs(%c : memref<?x?x?xi32>)
  return
}

// -----

// CHECK-LABEL: @element_types
// CHECK:      arith.andi
// CHECK-NEXT: arith.ori
// CHECK:      %[[WIDE:.+]] = arith.extf %in : f16 to f32
// CHECK-NEXT: complex.create %[[WIDE]], %cst
// CHECK:      complex.mul
// CHECK-NEXT: complex.add %out
// CHECK:      arith.uitofp %in : i1 to f16
func.func @element_types(%bits: memref<4xi1>, %bit: memref<i1>, %halves: memref<4xf16>, %zs: memref<4xcomplex<f32>>, %z: memref<complex<f32>>) {
  linalg.dot ins(%bits, %bits : memref<4xi1>, memref<4xi1>) outs(%bit : memref<i1>)
  linalg.copy ins(%halves : memref<4xf16>) outs(%zs : memref<4xcomplex<f32>>)
  linalg.dot ins(%zs, %zs : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%z : memref<complex<f32>>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bits : memref<4xi1>) outs(%halves : memref<4xf16>)
  return
}

// -----

// CHECK-LABEL: @any_rank
// CHECK-NEXT: [affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>]
// CHECK:      [affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>]
// CHECK:      iterator_types = ["parallel", "reduction", "parallel"]
func.func @any_rank(%s: f32, %m: memref<?x?xf32>, %cube: memref<?x?x?xf32>) {
  linalg.fill ins(%s : f32) outs(%m : memref<?x?xf32>)
  linalg.transpose ins(%cube : memref<?x?x?xf32>) outs(%cube : memref<?x?x?xf32>) permutation = [1, 2, 0]
  linalg.reduce {arith.addf} ins(%cube : memref<?x?x?xf32>) outs(%m : memref<?x?xf32>) dimensions = [1]
  return
}
