// REQUIRES: pyopt
// RUN: pyopt %s --canonicalize | FileCheck %s

// A lane that is off keeps the accumulator.
// CHECK-LABEL: @masked_unit_reduction
// CHECK: arith.select %{{.*}}, %{{.*}}, %arg1
func.func @masked_unit_reduction(%v: vector<4x1xf32>, %acc: vector<4xf32>, %m: vector<4x1xi1>) -> vector<4xf32> {
  %0 = vector.mask %m { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xf32> to vector<4xf32> } : vector<4x1xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @nothing_reduced
// CHECK-NEXT: arith.addf %arg1, %arg0
func.func @nothing_reduced(%v: vector<4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<4xf32> to vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: @reduced_along_missing_dims
// CHECK-NEXT: arith.addf %arg1, %arg0
func.func @reduced_along_missing_dims(%v: vector<4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.multi_reduction <add>, %v, %acc [9, 9] : vector<4xf32> to vector<4xf32>
  return %0 : vector<4xf32>
}

// The first row is a, a, b, b. Broadcast straight to this shape, it would be a, a, a, a.
// CHECK-LABEL: @regrouped_broadcast
// CHECK: vector.shape_cast
func.func @regrouped_broadcast(%v: vector<2x1xf32>) -> vector<2x4xf32> {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x2x2xf32>
  %1 = vector.shape_cast %0 : vector<2x2x2xf32> to vector<2x4xf32>
  return %1 : vector<2x4xf32>
}

// The slice starts before the later insertion, but still overlaps it.
// CHECK-LABEL: @overlapped_slice
// CHECK: %[[LATER:.*]] = vector.insert_strided_slice %arg2
// CHECK: vector.extract_strided_slice %[[LATER]]
func.func @overlapped_slice(%v: vector<8xf32>, %a: vector<4xf32>, %b: vector<2xf32>) -> vector<3xf32> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
  %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [3], strides = [1]} : vector<8xf32> to vector<3xf32>
  return %2 : vector<3xf32>
}

// A mask holds one op, so the cast cannot move behind the write.
// CHECK-LABEL: @masked_write_of_cast
// CHECK: tensor.cast
// CHECK: vector.mask {{.*}} -> tensor<?xf32>
func.func @masked_write_of_cast(%v: vector<8xf32>, %t: tensor<4xf32>, %m: vector<8xi1>, %i: index) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = vector.mask %m { vector.transfer_write %v, %0[%i] : vector<8xf32>, tensor<?xf32> } : vector<8xi1> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// An element that is read as a vector of one has a dimension that its source lacks.
// CHECK-LABEL: @wrapped_element
// CHECK: %[[ONE:.*]] = vector.extract %{{.*}}[1] : vector<1xi32> from vector<3xi32>
// CHECK: %[[ELEMENT:.*]] = vector.extract %[[ONE]][0] : i32 from vector<1xi32>
// CHECK: return %[[ONE]], %[[ELEMENT]]
func.func @wrapped_element(%v: vector<3xi32>, %x: i32) -> (vector<1xi32>, i32) {
  %0 = vector.insert %x, %v[1] : i32 into vector<3xi32>
  %1 = vector.extract %0[1] : vector<1xi32> from vector<3xi32>
  %2 = vector.extract %1[0] : i32 from vector<1xi32>
  return %1, %2 : vector<1xi32>, i32
}
