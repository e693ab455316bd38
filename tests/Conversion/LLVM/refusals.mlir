// REQUIRES: pyopt
// RUN: pyopt %s --convert-to-llvm=filter-dialects=arith,math,memref,vector \
// RUN:   --explain=all --verify-diagnostics=only-expected | FileCheck %s

// What no instruction does stays as it is.

// CHECK-LABEL: @cast_of_buffer(
// CHECK: arith.index_cast
func.func @cast_of_buffer(%m: memref<4xi32>) -> memref<4xindex> {
  // expected-remark @below {{the elements of a buffer cannot change their width}}
  %r = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  return %r : memref<4xindex>
}

// CHECK-LABEL: @vector_exponent(
// CHECK: math.fpowi
func.func @vector_exponent(%x: vector<4xf32>, %n: vector<4xi32>) -> vector<4xf32> {
  // expected-remark @below {{LLVM's powi takes one exponent for the whole vector}}
  %r = math.fpowi %x, %n : vector<4xf32>, vector<4xi32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @atomic_product(
// CHECK: memref.atomic_rmw
func.func @atomic_product(%x: f32, %m: memref<f32>) -> f32 {
  // expected-remark @below {{LLVM has no atomic mulf}}
  %r = memref.atomic_rmw mulf %x, %m[] : (f32, memref<f32>) -> f32
  return %r : f32
}

// CHECK-LABEL: @strided_buffer(
// CHECK: memref.alloc
func.func @strided_buffer() -> memref<4xf32, strided<[2]>> {
  // expected-remark @below {{the layout is not the identity}}
  %r = memref.alloc() : memref<4xf32, strided<[2]>>
  return %r : memref<4xf32, strided<[2]>>
}

// CHECK-LABEL: @strided_global(
// CHECK: memref.get_global
memref.global @g : memref<4xf32, strided<[2]>> = dense<1.0>
func.func @strided_global() -> memref<4xf32, strided<[2]>> {
  // expected-remark @below {{the layout is not the identity}}
  %r = memref.get_global @g : memref<4xf32, strided<[2]>>
  return %r : memref<4xf32, strided<[2]>>
}

// CHECK-LABEL: @tiny_sum(
// CHECK: vector.reduction
func.func @tiny_sum(%v: vector<4xf8E5M2>) -> f8E5M2 {
  // expected-remark @below {{LLVM cannot compute in f8E5M2}}
  %r = vector.reduction <add>, %v : vector<4xf8E5M2> into f8E5M2
  return %r : f8E5M2
}

// CHECK-LABEL: @broadcast_of_row(
// CHECK: vector.broadcast
func.func @broadcast_of_row(%v: vector<4xf32>) -> vector<2x4xf32> {
  // expected-remark @below {{the source is a vector}}
  %r = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @insert_of_short_row(
// CHECK: vector.insert
func.func @insert_of_short_row(%x: vector<3xf32>, %v: vector<2x4xf32>) -> vector<2x4xf32> {
  // expected-remark @below {{the value does not have the shape of its place}}
  %r = vector.insert %x, %v [1] : vector<3xf32> into vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @interleaved_rows(
// CHECK: vector.interleave
func.func @interleaved_rows(%v: vector<2x2xf32>) -> vector<2x4xf32> {
  // expected-remark @below {{the vector has several rows}}
  %r = vector.interleave %v, %v : vector<2x2xf32> -> vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @unknown_row(
// CHECK: vector.extract
func.func @unknown_row(%v: vector<2x4xf32>, %i: index) -> vector<4xf32> {
  // expected-remark @below {{the row is not known until run time}}
  %r = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @gather_from_tensor(
// CHECK: vector.gather
func.func @gather_from_tensor(%m: tensor<8xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  // expected-remark @below {{the base is a tensor}}
  %r = vector.gather %m[%i] [%at], %on, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @load_of_rows(
// CHECK: vector.load
func.func @load_of_rows(%m: memref<4x8xf32>, %i: index) -> vector<2x4xf32> {
  // expected-remark @below {{the vector has several rows}}
  %r = vector.load %m[%i, %i] : memref<4x8xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @load_with_gaps(
// CHECK: vector.maskedload
func.func @load_with_gaps(%m: memref<8xf32, strided<[2]>>, %i: index, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  // expected-remark @below {{the rows of the base are not contiguous}}
  %r = vector.maskedload %m[%i], %on, %v : memref<8xf32, strided<[2]>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @masked_twice(
// CHECK: vector.gather
func.func @masked_twice(%m: memref<8xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>, %outer: vector<4xi1>) -> vector<4xf32> {
  // expected-remark @below {{the op is inside a vector.mask}}
  %r = vector.mask %outer { vector.gather %m[%i] [%at], %on, %v : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @padded_rows(
// CHECK: vector.type_cast
func.func @padded_rows(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
  // expected-remark @below {{LLVM pads or packs the rows of this vector}}
  %r = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %r : memref<vector<2x3xf32>>
}

// CHECK-LABEL: @long_integer(
// CHECK: vector.print
func.func @long_integer(%x: i128) {
  // expected-remark @below {{the library has no function that prints i128}}
  vector.print %x : i128
  return
}
