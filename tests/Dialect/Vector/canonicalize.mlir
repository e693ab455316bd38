// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @through_transpose_and_insert
// CHECK-NEXT: return %arg1
func.func @through_transpose_and_insert(%v: vector<2x3xf32>, %x: f32, %y: f32) -> f32 {
  %0 = vector.insert %x, %v[0, 2] : f32 into vector<2x3xf32>
  %1 = vector.insert %y, %0[1, 2] : f32 into vector<2x3xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %3 = vector.extract %2[2, 0] : f32 from vector<3x2xf32>
  return %3 : f32
}

// CHECK-LABEL: @constant_slice
// CHECK-NEXT: arith.constant dense<{{\[}}[2, 3], [5, 9]]>
func.func @constant_slice() -> vector<2x2xi8> {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %nine = arith.constant 9 : i8
  %0 = vector.insert %nine, %v[1, 2] : i8 into vector<2x3xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: @whole_chain
// CHECK-NEXT: vector.from_elements %arg2, %arg1 : vector<2xf32>
func.func @whole_chain(%v: vector<2xf32>, %x: f32, %y: f32) -> vector<2xf32> {
  %0 = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %1 = vector.insert %y, %0[0] : f32 into vector<2xf32>
  return %1 : vector<2xf32>
}

// CHECK-LABEL: @full_mask
// CHECK-NEXT: vector.load %arg0[%arg1]
func.func @full_mask(%m: memref<?xf32>, %i: index, %p: vector<4xf32>) -> vector<4xf32> {
  %many = arith.constant 7 : index
  %mask = vector.create_mask %many : vector<4xi1>
  %0 = vector.maskedload %m[%i], %mask, %p : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @read_after_writes
// CHECK-NEXT: return %arg1
func.func @read_after_writes(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c4] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%c0], %pad : tensor<8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}
