// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func @creation
func.func @creation(%x: f32, %n: index) {
  // CHECK-NEXT: %0 = tensor.empty(%arg1) {tag} : tensor<?x4xf32, "packed">
  %0 = tensor.empty(%n) {tag} : tensor<?x4xf32, "packed">
  // CHECK-NEXT: %splat = tensor.splat %arg0[%arg1] : tensor<?xf32>
  %1 = tensor.splat %x[%n] : tensor<?xf32>
  // CHECK-NEXT: %splat_0 = tensor.splat %arg0 : tensor<3xf32>
  %2 = tensor.splat %x : tensor<3xf32>
  // CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg0 : tensor<1x2xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  // CHECK-NEXT: %from_elements_1 = tensor.from_elements : tensor<0xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  // CHECK-NEXT: %concat = tensor.concat dim(0) %splat, %splat_0 : (tensor<?xf32>, tensor<3xf32>) -> tensor<8xf32>
  %5 = tensor.concat dim(0) %1, %2 : (tensor<?xf32>, tensor<3xf32>) -> tensor<8xf32>
  return
}

// CHECK-LABEL: func @queries
func.func @queries(%t: tensor<?x4xf32>, %i: index) {
  // CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x4xf32> to tensor<*xf32>
  %0 = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  // CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<?x4xf32> to tensor<?x4xui32>
  %1 = tensor.bitcast %t : tensor<?x4xf32> to tensor<?x4xui32>
  // CHECK-NEXT: %rank = tensor.rank %cast : tensor<*xf32>
  %2 = tensor.rank %0 : tensor<*xf32>
  // CHECK-NEXT: %dim = tensor.dim {tag} %cast, %arg1 : tensor<*xf32>
  %3 = tensor.dim {tag} %0, %i : tensor<*xf32>
  // CHECK-NEXT: %extracted = tensor.extract %arg0[%arg1, %dim] : tensor<?x4xf32>
  %4 = tensor.extract %t[%i, %3] : tensor<?x4xf32>
  // CHECK-NEXT: %inserted = tensor.insert %extracted into %arg0[%dim, %arg1] : tensor<?x4xf32>
  %5 = tensor.insert %4 into %t[%3, %i] : tensor<?x4xf32>
  return
}

// CHECK-LABEL: func @slices
func.func @slices(%t: tensor<8x?xf32>, %i: index, %c: tensor<5x1xi32>) {
  // CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%arg1, 2] [1, %arg1] [1, -1] : tensor<8x?xf32> to tensor<?xf32>
  %0 = tensor.extract_slice %t[%i, 2] [1, %i] [1, -1] : tensor<8x?xf32> to tensor<?xf32>
  // CHECK-NEXT: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [%arg1, 1] [%arg1, 1] : tensor<?xf32> into tensor<8x?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 0] [%i, 1] [%i, 1] : tensor<?xf32> into tensor<8x?xf32>
  // CHECK-NEXT: %gather = tensor.gather %arg0[%arg2] gather_dims([1]) : (tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
  %2 = tensor.gather %t[%c] gather_dims([1]) : (tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
  // CHECK-NEXT: %scatter = tensor.scatter %gather into %arg0[%arg2] scatter_dims([1]) unique : (tensor<5x8xf32>, tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<8x?xf32>
  %3 = tensor.scatter %2 into %t[%c] scatter_dims([1]) unique : (tensor<5x8xf32>, tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<8x?xf32>
  %4 = scf.forall (%row) in (8) shared_outs(%out = %t) -> tensor<8x?xf32> {
    scf.forall.in_parallel {
      // CHECK: tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3, 0] [1, %arg1] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
      tensor.parallel_insert_slice %0 into %out[%row, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @reshapes
func.func @reshapes(%t: tensor<?x6xf32>, %n: index, %unit: tensor<1x1xf32>, %sizes: tensor<?xindex>) {
  // CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [%arg1, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  // CHECK-NEXT: %collapsed = tensor.collapse_shape %arg2 [] : tensor<1x1xf32> into tensor<f32>
  %1 = tensor.collapse_shape %unit [] : tensor<1x1xf32> into tensor<f32>
  // CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg3) : (tensor<?x6xf32>, tensor<?xindex>) -> tensor<*xf32>
  %2 = tensor.reshape %t(%sizes) : (tensor<?x6xf32>, tensor<?xindex>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func @regions
func.func @regions(%n: index) {
  // CHECK-NEXT: %generated = tensor.generate %arg0 {
  // CHECK-NEXT: ^bb0(%arg1: index):
  // CHECK-NEXT:   tensor.yield %arg1 : index
  // CHECK-NEXT: } {tag} : tensor<?xindex>
  %0 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } {tag} : tensor<?xindex>
  // CHECK-NEXT: %padded = tensor.pad %generated nofold low[%arg0] high[2] {
  // CHECK-NEXT: ^bb0(%arg1: index):
  // CHECK-NEXT:   tensor.yield %arg0 : index
  // CHECK-NEXT: } : tensor<?xindex> to tensor<9xindex>
  %1 = tensor.pad %0 nofold low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %n : index
  } : tensor<?xindex> to tensor<9xindex>
  return
}
