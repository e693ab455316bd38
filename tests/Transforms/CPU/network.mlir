// REQUIRES: pyopt
// RUN: pyopt %s --linalg-walk-along-rows --check-semantics | FileCheck %s --check-prefix=LAYOUT
// RUN: pyopt %s --linalg-walk-along-rows --linalg-evaluate-constants --linalg-fold-scales \
// RUN:   --check-semantics | FileCheck %s --check-prefix=FOLDED
// RUN: pyopt %s --optimize-for-cpu="vector-bits=128 registers=16" --check-semantics | FileCheck %s

// The channels go innermost, and only the function's result is transposed back.
// LAYOUT:       doc = "conv_1d_ncw_fcw"{{.*}} outs({{.*}} : tensor<6x2xf32>)
// LAYOUT:       tensor.pad {{.*}} low[1, 0] high[1, 0]
// LAYOUT:       doc = "conv_1d_ncw_fcw"{{.*}} outs({{.*}} : tensor<6x2xf32>)
// LAYOUT:       linalg.generic {{.*}} outs({{.*}} : tensor<2x6xf32>)

// The scales are 1 / sqrt(4) and 1 / sqrt(16). The other convolution keeps its weights.
// FOLDED:       dense<{{\[\[\[}}5.000000e-01, 1.000000e+00, 1.500000e+00]
// FOLDED-NOT:   math.rsqrt

// CHECK:        func.func private @main_kernel0({{.*}}llvm.noalias{{.*}}pyopt.kernel
// CHECK:          vector.outerproduct {{.*}} : vector<6xf32>, vector<2xf32>
// CHECK:          arith.maximumf
// CHECK:        func.func private @main_kernel1(
// CHECK:        func.func @main(
// CHECK-NOT:      linalg.
// CHECK-COUNT-2:  call @main_kernel
func.func @main(%x: tensor<1x2x8xf32>) -> tensor<1x2x6xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : tensor<1x2x6xf32>
  %weights = arith.constant dense<[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]],
                                   [[7.0, 8.0, 9.0], [1.0, 2.0, 3.0]]]> : tensor<2x2x3xf32>
  %variance = arith.constant dense<[4.0, 16.0]> : tensor<2xf32>
  %two = tensor.empty() : tensor<2xf32>
  %room = tensor.empty() : tensor<1x2x6xf32>
  %scale = linalg.rsqrt ins(%variance : tensor<2xf32>) outs(%two : tensor<2xf32>) -> tensor<2xf32>
  %scales = linalg.broadcast ins(%scale : tensor<2xf32>) outs(%room : tensor<1x2x6xf32>) dimensions = [0, 2]
  %0 = linalg.conv_1d_ncw_fcw ins(%x, %weights : tensor<1x2x8xf32>, tensor<2x2x3xf32>)
    outs(%zeros : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %1 = linalg.mul ins(%0, %scales : tensor<1x2x6xf32>, tensor<1x2x6xf32>)
    outs(%room : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %2 = linalg.max ins(%1, %zeros : tensor<1x2x6xf32>, tensor<1x2x6xf32>)
    outs(%room : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %3 = tensor.pad %2 low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%n: index, %c: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<1x2x6xf32> to tensor<1x2x8xf32>
  %4 = linalg.conv_1d_ncw_fcw ins(%3, %weights : tensor<1x2x8xf32>, tensor<2x2x3xf32>)
    outs(%zeros : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  return %4 : tensor<1x2x6xf32>
}
