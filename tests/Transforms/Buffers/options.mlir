// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries buffer-alignment=0" \
// RUN:   | FileCheck %s --check-prefix=INFER
// RUN: pyopt %s --one-shot-bufferize="dialect-filter=tensor,bufferization copy-before-write \
// RUN:   unknown-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=PART
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only print-conflicts" \
// RUN:   | FileCheck %s --check-prefix=MARKS
// RUN: not pyopt %s --one-shot-bufferize=print-conflicts 2>&1 | FileCheck %s --check-prefix=BAD

// INFER: func @f(%arg0: memref<4xf32, strided<[?], offset: ?>>, %arg1: index) -> memref<4xf32> {
// INFER-NEXT: memref.alloc() : memref<4xf32>

// PART: bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
// PART: linalg.exp {{.*}} -> tensor<4xf32>
// PART: memref.copy
// PART: bufferization.to_tensor %alloc

// MARKS: func @f(%arg0: tensor<4xf32> {bufferization.access = "read"}
// MARKS-SAME: "C_0[DEF: bbArg 0]"
// MARKS-NEXT: linalg.exp {"C_0[CONFL-WRITE: 1]", __inplace_operands_attr__ = ["true", "false"]}
// MARKS-NEXT: tensor.extract {{.*}} {"C_0[READ: 0]", __inplace_operands_attr__ = ["true", "none"]}

// BAD: error: Invalid option: 'print-conflicts' requires 'test-analysis-only'

func.func @f(%t: tensor<4xf32>, %i: index) -> tensor<4xf32> {
  %0 = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.extract %t[%i] : tensor<4xf32>
  %2 = tensor.insert %1 into %0[%i] : tensor<4xf32>
  return %2 : tensor<4xf32>
}
