// REQUIRES: pyopt
// RUN: pyopt %s --generate-size-checks | FileCheck %s

// CHECK-LABEL: func @certain
// CHECK-NOT: cf.assert
// CHECK-NOT: arith.cmpi
func.func @certain(%t: tensor<?xf32>, %image: tensor<8xf32>, %k: tensor<3xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %small = tensor.empty() : tensor<6xf32>
  %conv = linalg.conv_1d ins(%image, %k : tensor<8xf32>, tensor<3xf32>) outs(%small : tensor<6xf32>) -> tensor<6xf32>
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%all = %e) -> tensor<?xf32> {
    %size = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]
    %in = tensor.extract_slice %t[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %out = tensor.extract_slice %all[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %tile = linalg.exp ins(%in : tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %tile into %all[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @once
// CHECK: cf.assert %{{.*}}, "'arith.addf' finds sizes that differ in dimension 0"
// CHECK-NOT: cf.assert
func.func @once(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %sum = arith.addf %a, %b : tensor<?xf32>
  %r = arith.mulf %b, %sum : tensor<?xf32>
  return %r : tensor<?xf32>
}

// An index that comes from data is checked where it is used, and the other before the loop.
// CHECK-LABEL: func @lookup
// CHECK: cf.assert %{{.*}}, "'tensor.extract' is out of bounds in dimension 1"
// CHECK: tensor.generate
// CHECK-COUNT-2: cf.assert %{{.*}}, "'tensor.extract' is out of bounds in dimension 0"
// CHECK-NOT: cf.assert
func.func @lookup(%table: tensor<9x?xf32>, %rows: tensor<4xindex>, %n: index) -> tensor<4xf32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %row = tensor.extract %rows[%i] : tensor<4xindex>
    %x = tensor.extract %table[%row, %i] : tensor<9x?xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  return %r : tensor<4xf32>
}
