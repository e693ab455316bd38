// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func @forms
func.func @forms(%n: index) {
  // CHECK-NEXT: %0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?xf32>
  %0 = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 1} : tensor<?xf32>
  // CHECK-NEXT: %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
  // CHECK-NEXT: %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
  %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
  // CHECK-NEXT: %3 = bufferization.to_tensor %2 restrict writable : memref<?xf32> to tensor<?xf32>
  %3 = bufferization.to_tensor %2 restrict writable : memref<?xf32> to tensor<?xf32>
  // CHECK-NEXT: %4 = bufferization.materialize_in_destination %3 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = bufferization.materialize_in_destination %3 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  // CHECK-NEXT: bufferization.materialize_in_destination %4 in restrict writable %2 : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.materialize_in_destination %4 in restrict writable %2 : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}
