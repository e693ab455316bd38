// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --linalg-fuse-elementwise-ops | FileCheck %s

// If %a has no rows, nothing overwrites %b.
// CHECK-LABEL: @loop_may_not_run
// CHECK-NOT: tensor.empty
// CHECK: outs(%arg1 :
func.func @loop_may_not_run(%a: tensor<?x4xi32>, %b: tensor<4xi32>, %s: i32) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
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

// -----

// CHECK-LABEL: @reshape_under_a_condition
// CHECK-NOT: tensor.expand_shape
// CHECK: scf.if
// CHECK-NEXT: tensor.expand_shape
func.func @reshape_under_a_condition(%a: tensor<?xf32>, %other: tensor<?x2xf32>, %is_even: i1, %half: index) -> tensor<?x2xf32> {
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %1 = scf.if %is_even -> tensor<?x2xf32> {
    %pairs = tensor.expand_shape %0 [[0, 1]] output_shape [%half, 2] : tensor<?xf32> into tensor<?x2xf32>
    scf.yield %pairs : tensor<?x2xf32>
  } else {
    scf.yield %other : tensor<?x2xf32>
  }
  return %1 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: @division_stays_behind_its_assert
// CHECK: cf.assert
// CHECK-NEXT: arith.divui
func.func @division_stays_behind_its_assert(%a: tensor<?xf32>, %n: index, %k: index, %is_nonzero: i1) -> tensor<?x?xf32> {
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  cf.assert %is_nonzero, "no columns"
  %rows = arith.divui %n, %k : index
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%rows, %k] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @reshapes_keep_the_encoding
// CHECK-NEXT: tensor.expand_shape
// CHECK-NEXT: tensor.collapse_shape {{.*}} into tensor<2x2x6xf32, "tag">
// CHECK-NEXT: return
func.func @reshapes_keep_the_encoding(%a: tensor<4x2x3xf32, "tag">) -> tensor<2x2x6xf32, "tag"> {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<4x2x3xf32, "tag"> into tensor<4x6xf32, "tag">
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 2, 6] : tensor<4x6xf32, "tag"> into tensor<2x2x6xf32, "tag">
  return %1 : tensor<2x2x6xf32, "tag">
}
