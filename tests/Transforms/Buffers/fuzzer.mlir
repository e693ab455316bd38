// The seed decides which of two writes to one tensor gets its buffer.
// RUN: pyopt %s --one-shot-bufferize="test-analysis-only analysis-heuristic=fuzzer analysis-fuzzer-seed=2" | FileCheck %s --check-prefix=FIRST
// RUN: pyopt %s --one-shot-bufferize="test-analysis-only analysis-heuristic=fuzzer analysis-fuzzer-seed=1" | FileCheck %s --check-prefix=SECOND

// FIRST:      tensor.insert {{.*}} ["none", "true", "none"]
// FIRST-NEXT: tensor.insert {{.*}} ["none", "false", "none"]

// SECOND:      tensor.insert {{.*}} ["none", "false", "none"]
// SECOND-NEXT: tensor.insert {{.*}} ["none", "true", "none"]
func.func @f(%x: f32, %i: index) -> (tensor<1xf32>, tensor<1xf32>) {
  %t = bufferization.alloc_tensor() : tensor<1xf32>
  %a = tensor.insert %x into %t[%i] : tensor<1xf32>
  %b = tensor.insert %x into %t[%i] : tensor<1xf32>
  return %a, %b : tensor<1xf32>, tensor<1xf32>
}
