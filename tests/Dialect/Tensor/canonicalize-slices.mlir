// RUN: pyopt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func @constant_box(
//  CHECK-NEXT: tensor.extract_slice %arg0[2, 0] [1, 2] [1, 2] : tensor<8x8xf32> to tensor<2xf32>
//  CHECK-NEXT: tensor.cast %extracted_slice
func.func @constant_box(%t: tensor<8x8xf32>) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%c2, 0] [1, %c2] [1, %c2] : tensor<8x8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @size_out_of_bounds(
//  CHECK-NEXT: arith.constant 6
//  CHECK-NEXT: tensor.extract_slice %arg0[6] [%c6] [1]
func.func @size_out_of_bounds(%t: tensor<8xf32>) -> tensor<?xf32> {
  %c6 = arith.constant 6 : index
  %0 = tensor.extract_slice %t[%c6] [%c6] [1] : tensor<8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @between_casts(
//  CHECK-NEXT: tensor.extract_slice %arg0[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
//  CHECK-NEXT: return %extracted_slice
func.func @between_casts(%t: tensor<8xf32>, %n: index) -> tensor<4xf32> {
  %0 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %0[1] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.cast %1 : tensor<?xf32> to tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @everything(
//  CHECK-NEXT: return %arg0
func.func @everything(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.extract_slice %a[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %b[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @nothing(
//  CHECK-NEXT: return %arg1
func.func @nothing(%a: tensor<0xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.insert_slice %a into %b[1] [0] [1] : tensor<0xf32> into tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func @in_and_out(
//  CHECK-NEXT: return %arg0
func.func @in_and_out(%part: tensor<2xf32>, %t: tensor<8xf32>, %i: index) -> tensor<2xf32> {
  %0 = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func @overwritten_with_the_original(
//  CHECK-NEXT: return %arg1
func.func @overwritten_with_the_original(%part: tensor<2xf32>, %t: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %0 = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %1 = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %0 into %1[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}

// -----

// CHECK-LABEL: func @other_stride(
//  CHECK-NEXT: tensor.extract_slice
//  CHECK-NEXT: tensor.insert_slice
func.func @other_stride(%t: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %1 = tensor.insert_slice %0 into %t[0] [2] [2] : tensor<2xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

// CHECK-LABEL: func @insert_between_casts(
//  CHECK-NEXT: tensor.insert_slice %arg0 into %arg1[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
//  CHECK-NEXT: tensor.cast %inserted_slice
func.func @insert_between_casts(%part: tensor<2xf32>, %t: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %0 = tensor.cast %part : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %0 into %1[3] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %2 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @cast_goes_outside_the_terminator(
//  CHECK-NEXT: scf.forall
//  CHECK-NEXT: tensor.cast %arg0 : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT: scf.forall.in_parallel
//  CHECK-NEXT: tensor.parallel_insert_slice %cast into %arg3[%arg2, 0] [1, 2] [1, 1]
func.func @cast_goes_outside_the_terminator(%part: tensor<?xf32>, %t: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x2xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i, 0] [1, %c2] [1, 1] : tensor<?xf32> into tensor<4x2xf32>
    }
  }
  return %0 : tensor<4x2xf32>
}
