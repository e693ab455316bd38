// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s

func.func @main() -> (tensor<3xi4>, tensor<3xi4>, tensor<3xi4>, tensor<3xi4>, tensor<3xi4>, i128,
                      tensor<3xf8E4M3FN>, tensor<3xi8>, complex<f32>, index, index) {
  %x = arith.constant dense<[7, -7, 1]> : tensor<3xi4>
  %y = arith.constant dense<[2, 2, 5]> : tensor<3xi4>
  // CHECK: result 0: tensor<3xi4> = [-7, -5, 6]
  %wraps = arith.addi %x, %y : tensor<3xi4>
  // CHECK: result 1: tensor<3xi4> = [?, -5, 6]
  %poison = arith.addi %x, %y overflow<nsw> : tensor<3xi4>
  // CHECK: result 2: tensor<3xi4> = [3, 4, 0]
  %unsigned = arith.divui %x, %y : tensor<3xi4>
  // CHECK: result 3: tensor<3xi4> = [1, -2, ?]
  %shifted = arith.shrsi %x, %y : tensor<3xi4>
  // CHECK: result 4: tensor<3xi4> = [1, -2, 6]
  %mask = arith.constant dense<[true, true, false]> : tensor<3xi1>
  %chosen = arith.select %mask, %shifted, %poison : tensor<3xi1>, tensor<3xi4>

  // CHECK: result 5: i128 = 36893488147419103233
  %big = arith.constant 18446744073709551617 : i128
  %square = arith.muli %big, %big : i128

  // CHECK: result 6: tensor<3xf8E4M3FN> = [1.125, -2.5, nan]
  %floats = arith.constant dense<[1.1, -2.6, 1000.0]> : tensor<3xf32>
  %narrow = arith.truncf %floats : tensor<3xf32> to tensor<3xf8E4M3FN>
  // CHECK: result 7: tensor<3xi8> = [1, -2, ?]
  %whole = arith.fptosi %floats : tensor<3xf32> to tensor<3xi8>

  // CHECK: result 8: complex<f32> = (-3+4j)
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %zz = complex.mul %z, %z : complex<f32>

  // CHECK: result 9: index = -4
  // CHECK: result 10: index = 1
  %n = arith.constant -7 : index
  %half = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%n)
  %digits:2 = affine.delinearize_index %n into (4) : index, index

  return %wraps, %poison, %unsigned, %shifted, %chosen, %square, %narrow, %whole, %zz, %half, %digits#1
      : tensor<3xi4>, tensor<3xi4>, tensor<3xi4>, tensor<3xi4>, tensor<3xi4>, i128,
        tensor<3xf8E4M3FN>, tensor<3xi8>, complex<f32>, index, index
}
