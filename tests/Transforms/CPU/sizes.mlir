// REQUIRES: pyopt
// RUN: pyopt %s --simplify-tensor-sizes --check-semantics | FileCheck %s

// What an exporter writes for `x.view(-1, 4, 3)` and for a broadcast that may be needed.
// CHECK-LABEL: func.func @view(
// CHECK-NOT:     cf.assert
// CHECK-NOT:     arith.divsi
// CHECK:         tensor.expand_shape
// CHECK-NOT:     tensor.reshape
func.func @view(%x: tensor<?x12xf32>) -> tensor<?x4x3xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %four = arith.constant 4 : i64
  %twelve = arith.constant 12 : i64
  %dim = tensor.dim %x, %c0 : tensor<?x12xf32>
  %n = arith.index_cast %dim : index to i64
  %fits = arith.cmpi sge, %n, %zero : i64
  cf.assert %fits, "negative size"
  %all = arith.muli %n, %twelve : i64
  %rows = arith.divsi %all, %twelve : i64
  %shape = tensor.from_elements %rows, %four, %three : tensor<3xi64>
  %r = tensor.reshape %x(%shape) : (tensor<?x12xf32>, tensor<3xi64>) -> tensor<?x4x3xf32>
  return %r : tensor<?x4x3xf32>
}

// CHECK-LABEL: func.func @no_broadcast(
// CHECK-SAME:    %[[X:.*]]: tensor
// CHECK-NEXT:    return %[[X]]
func.func @no_broadcast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %room = tensor.empty(%n) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%room : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %is_one = arith.cmpi eq, %n, %c1 : index
    %at = arith.select %is_one, %c0, %i : index
    %element = tensor.extract %x[%at] : tensor<?xf32>
    linalg.yield %element : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// Any integer may be negative.
// CHECK-LABEL: func.func @not_a_size(
// CHECK:         arith.cmpi sge
func.func @not_a_size(%n: i64) -> i1 {
  %zero = arith.constant 0 : i64
  %fits = arith.cmpi sge, %n, %zero : i64
  return %fits : i1
}
