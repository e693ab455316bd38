// REQUIRES: native
// RUN: pyopt %s --split-input-file --linalg-fuse-elementwise-ops | FileCheck %s

// If %a has no rows, nothing overwrites %b.
// CHECK-LABEL: @loop_may_not_run
// CHECK-NOT: tensor.empty
// CHECK: outs(%arg1 :
func.func @loop_may_not_run(%a: tensor<?x4xi32>, %b: tensor<4xi32>, %s: i32) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x4xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

// Without %unread the loop would be static, and the verifier would find that %a is too short.
// CHECK-LABEL: @dropped_operand_hides_a_size
// CHECK: ins(%arg0, %arg1 :
func.func @dropped_operand_hides_a_size(%unread: tensor<?xi32>, %a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%unread, %a : tensor<?xi32>, tensor<4xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%u: i32, %x: i32, %o: i32):
    %r = arith.addi %x, %o : i32
    linalg.yield %r : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

// CHECK-LABEL: @pad_amount_becomes_static
// CHECK: tensor.pad %expanded low[1, 0, 0] high[0, 0, 0]
// CHECK: tensor<2x2x2xi32> to tensor<3x2x2xi32>
// CHECK: tensor.cast
func.func @pad_amount_becomes_static(%a: tensor<2x4xi32>, %s: i32) -> tensor<?x2x2xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = tensor.pad %a low[%c1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : i32
  } : tensor<2x4xi32> to tensor<?x4xi32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%c3, 2, 2] : tensor<?x4xi32> into tensor<?x2x2xi32>
  return %1 : tensor<?x2x2xi32>
}
