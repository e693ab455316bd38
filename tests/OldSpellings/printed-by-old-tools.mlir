// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file | FileCheck %s

// CHECK-LABEL: @pad_into
// CHECK-COUNT-2: tensor.pad %arg0 low[1] high[2] {
func @pad_into(%a: tensor<3xf32>, %out: tensor<6xf32>, %v: f32) {
  %0 = linalg.pad_tensor %a low[1] high[2] into %out {
  ^bb0(%i: index):
    linalg.yield %v : f32
  } : tensor<3xf32> to tensor<6xf32>
  %1 = "linalg.pad_tensor"(%a, %out) ({
  ^bb0(%i: index):
    "linalg.yield"(%v) : (f32) -> ()
  }) {operand_segment_sizes = dense<[1, 0, 0, 1]> : vector<4xi32>, static_high = [2], static_low = [1]}
    : (tensor<3xf32>, tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

// CHECK-LABEL: @old_payload
// CHECK: linalg.reduce { arith.maximumf }
func.func @old_payload(%a: tensor<?x?xf32>, %v: tensor<?xf32>) {
  %0 = linalg.reduce { arith.maxf } ins(%a : tensor<?x?xf32>) outs(%v : tensor<?xf32>) dimensions = [1]
  return
}

// -----

// CHECK-LABEL: @threads
// CHECK: scf.forall (%[[I:.*]]) in (%arg1) shared_outs(%{{.*}} = %arg0)
// CHECK: affine.delinearize_index %[[I]] into (%arg1, %arg1)
func.func @threads(%a: tensor<?xf32>, %n: index) {
  %0 = "scf.foreach_thread"(%n, %a) ({
  ^bb0(%i: index, %out: tensor<?xf32>):
    %1:2 = "affine.delinearize_index"(%i, %n, %n) : (index, index, index) -> (index, index)
    "scf.foreach_thread.perform_concurrently"() ({
    ^bb0:
    }) : () -> ()
  }) {operand_segment_sizes = array<i32: 1, 1>} : (index, tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----

// CHECK-LABEL: @complex_constants
// CHECK-COUNT-2: complex.constant [1.000000e+00, 2.000000e+00] : complex<f64>
// CHECK: builtin.unrealized_conversion_cast
func @complex_constants() {
  %0 = constant [1.0, 2.0] : complex<f64>
  %1 = "std.constant"() {value = [1.0, 2.0]} : () -> complex<f64>
  %2 = "unrealized_conversion_cast"(%1) : (complex<f64>) -> i128
  return
}

// -----

// CHECK-LABEL: @escape
// CHECK: bufferization.alloc_tensor() : tensor<4xf32>
func.func @escape() {
  %0 = bufferization.alloc_tensor() {bufferization.escape = [true]} : tensor<4xf32>
  return
}
