// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize --linalg-fuse-elementwise-ops | FileCheck %s

// CHECK-LABEL: @assert_outlives_its_result
// CHECK: cf.assert
func.func @assert_outlives_its_result(%a: tensor<2xi32>, %s: i32, %ok: i1) {
  %0 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    cf.assert %ok, "padding"
    tensor.yield %s : i32
  } : tensor<2xi32> to tensor<3xi32>
  return
}

// CHECK-LABEL: @store_runs_as_often_as_before
// CHECK: tensor.pad %arg0 low[1] high[0]
// CHECK: tensor.pad %padded low[0] high[1]
// CHECK: memref.atomic_rmw
func.func @store_runs_as_often_as_before(%a: tensor<2xi32>, %s: i32, %count: memref<i32>) -> tensor<4xi32> {
  %0 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %s : i32
  } : tensor<2xi32> to tensor<3xi32>
  %1 = tensor.pad %0 low[0] high[1] {
  ^bb0(%i: index):
    %old = memref.atomic_rmw addi %s, %count[] : (i32, memref<i32>) -> i32
    tensor.yield %s : i32
  } : tensor<3xi32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}
