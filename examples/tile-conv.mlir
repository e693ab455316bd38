// A convolution through img2col, tiling and fusion. Each iteration gathers only the 8 rows of
// columns that it multiplies, so the whole 2x25x27 matrix of them is never computed at once.
func.func @conv(%image: tensor<2x11x11x3xi32>, %filter: tensor<3x3x3x6xi32>,
                %init: tensor<2x5x5x6xi32>) -> tensor<2x5x5x6xi32> {
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : vector<2xi64>}
      ins(%image, %filter : tensor<2x11x11x3xi32>, tensor<3x3x3x6xi32>)
      outs(%init : tensor<2x5x5x6xi32>) -> tensor<2x5x5x6xi32>
  return %0 : tensor<2x5x5x6xi32>
}

// For mlir-runner: convolves fixed numbers, and adds up the squares of the results.
func.func @main() -> i32 {
  %image = tensor.generate {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    %n = func.call @number(%a, %b, %c, %d) : (index, index, index, index) -> i32
    tensor.yield %n : i32
  } : tensor<2x11x11x3xi32>
  %filter = tensor.generate {
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    %n = func.call @number(%a, %b, %c, %d) : (index, index, index, index) -> i32
    tensor.yield %n : i32
  } : tensor<3x3x3x6xi32>
  %init = arith.constant dense<0> : tensor<2x5x5x6xi32>
  %out = call @conv(%image, %filter, %init)
      : (tensor<2x11x11x3xi32>, tensor<3x3x3x6xi32>, tensor<2x5x5x6xi32>) -> tensor<2x5x5x6xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %total = linalg.reduce ins(%out : tensor<2x5x5x6xi32>) outs(%zero : tensor<i32>)
      dimensions = [0, 1, 2, 3] (%x: i32, %sum: i32) {
    %square = arith.muli %x, %x : i32
    %next = arith.addi %sum, %square : i32
    linalg.yield %next : i32
  }
  %checksum = tensor.extract %total[] : tensor<i32>
  return %checksum : i32
}

func.func private @number(%a: index, %b: index, %c: index, %d: index) -> i32 {
  %0 = affine.apply affine_map<(a, b, c, d) -> ((a * 7 + b * 5 + c * 3 + d) mod 13 - 6)>(%a, %b, %c, %d)
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}

// REQUIRES: pyopt
// RUN: pyopt %s --convert-conv2d-to-img2col=index-in-body --linalg-tile="sizes=1,8 fuse" \
// RUN:   --canonicalize --cse --check-semantics -o %t
// RUN: FileCheck %s < %t
// CHECK-LABEL: func.func @conv
// CHECK-NOT:   linalg.
// CHECK:       scf.for
// CHECK-NEXT:    scf.for {{.*}} step %c8
// CHECK:           tensor.extract %arg0
// CHECK:           } -> tensor<1x?x27xi32>
// CHECK:           arith.muli
// CHECK:           tensor.insert_slice

// RUN: pyopt-run %s | FileCheck %s --check-prefix=SUM
// RUN: pyopt-run %t | FileCheck %s --check-prefix=SUM
// SUM: = 2107679
