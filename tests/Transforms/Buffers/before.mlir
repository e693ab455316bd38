// RUN: pyopt %s --convert-elementwise-to-linalg --convert-tensor-to-linalg --eliminate-empty-tensors \
// RUN:   --empty-tensor-to-alloc-tensor | FileCheck %s
// RUN: pyopt %s --transform-interpreter | FileCheck %s --check-prefix=SCRIPT

// CHECK-LABEL: func @elementwise(
//       CHECK: linalg.generic {{.*}} outs(%arg0 : tensor<?xf32>)
//       CHECK: %[[NEW:.*]] = bufferization.alloc_tensor(%dim) : tensor<?xi1>
//       CHECK: linalg.generic {{.*}} outs(%[[NEW]] : tensor<?xi1>)
//       CHECK: arith.cmpf olt, %in, %in_0 : f32
func.func @elementwise(%t: tensor<?xf32>) -> tensor<?xi1> {
  %0 = math.exp %t : tensor<?xf32>
  %1 = arith.cmpf olt, %0, %t : tensor<?xf32>
  return %1 : tensor<?xi1>
}

// CHECK-LABEL: func @padded(
//       CHECK: linalg.fill
//  CHECK-NEXT: tensor.insert_slice %arg0 into %{{.*}}[1] [2] [1]
func.func @padded(%t: tensor<2xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// The offset is computed after the fill, and moves up.
//  CHECK-LABEL: func @in_its_place(
//   CHECK-NEXT: arith.addi
//   CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%0] [2] [1]
//   CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%extracted_slice
// SCRIPT-LABEL: func @in_its_place(
//       SCRIPT: bufferization.to_buffer %arg0
//       SCRIPT: linalg.fill ins(%arg1 : f32) outs(%{{.*}} : memref<2xf32>)
//       SCRIPT: linalg.copy
func.func @in_its_place(%t: tensor<8xf32>, %x: f32, %i: index) -> tensor<8xf32> attributes {chosen} {
  %0 = tensor.empty() : tensor<2xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  %at = arith.addi %i, %i : index
  %2 = tensor.insert_slice %1 into %t[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {chosen} in %root : (!transform.any_op) -> !transform.any_op
    transform.bufferization.eliminate_empty_tensors %f : !transform.any_op
    %g = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %f
        {memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.bufferization.buffer_loop_hoisting %g : !transform.any_op
    transform.yield
  }
}
