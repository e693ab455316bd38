// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func @forms
func.func @forms(%t: tensor<?x4xf32>) {
  // CHECK-NEXT: %0 = shape.shape_of %arg0 : tensor<?x4xf32> -> !shape.shape
  %0 = shape.shape_of %t : tensor<?x4xf32> -> !shape.shape
  // CHECK-NEXT: %1 = shape.to_extent_tensor %0 : !shape.shape -> tensor<2xindex>
  %1 = shape.to_extent_tensor %0 : !shape.shape -> tensor<2xindex>
  // CHECK-NEXT: %2 = shape.const_shape [4, 4] : tensor<2xindex>
  %2 = shape.const_shape [4, 4] : tensor<2xindex>
  // CHECK-NEXT: %3 = shape.const_shape {tag}[] : !shape.shape
  %3 = shape.const_shape {tag} [] : !shape.shape
  return
}
