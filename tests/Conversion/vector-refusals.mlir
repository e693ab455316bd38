// REQUIRES: pyopt
// RUN: pyopt %s --lower-vector-mask --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --convert-vector-to-llvm=vector-contract-lowering=outerproduct \
// RUN:   --explain=all --verify-diagnostics=only-expected | FileCheck %s

// A vector op stays whole where its parts would not do the same.

// CHECK-LABEL: @passthru_of_transposed(
// CHECK: vector.mask
func.func @passthru_of_transposed(%m: memref<4x4xf32>, %i: index, %x: f32, %on: vector<4x4xi1>, %v: vector<4x4xf32>) -> vector<4x4xf32> {
  // expected-remark @below {{a transfer has one padding for all lanes}}
  // expected-remark @below {{the lanes of the result are not those of the mask}}
  %r = vector.mask %on, %v { vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<4x4xf32>, vector<4x4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
  return %r : vector<4x4xf32>
}

// CHECK-LABEL: @load_beyond_rank(
// CHECK: vector.maskedload
func.func @load_beyond_rank(%m: memref<8xf32>, %i: index, %on: vector<2x4xi1>, %v: vector<2x4xf32>) -> vector<2x4xf32> {
  // expected-remark @below {{the vector has more dimensions than the base}}
  %r = vector.maskedload %m[%i], %on, %v : memref<8xf32>, vector<2x4xi1>, vector<2x4xf32> into vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @vectors_with_gaps(
// CHECK: vector.transfer_read
func.func @vectors_with_gaps(%m: memref<8xvector<4xf32>, strided<[2]>>, %i: index, %x: vector<4xf32>) -> vector<4xf32> {
  // expected-remark @below {{vector.load and vector.store take only memrefs with contiguous rows}}
  %r = vector.transfer_read %m[%i], %x : memref<8xvector<4xf32>, strided<[2]>>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @rows_of_vectors(
// CHECK: vector.transfer_read
func.func @rows_of_vectors(%m: memref<8xvector<4xf32>>, %i: index, %x: vector<4xf32>) -> vector<2x4xf32> {
  // expected-remark @below {{the elements of the base are vectors}}
  // expected-remark @below {{the base has another type of element}}
  %r = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<8xvector<4xf32>>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @other_element(
// CHECK: vector.transfer_read
func.func @other_element(%m: memref<8xi8>, %i: index, %x: i8) -> vector<4xf32> {
  // expected-remark @below {{read_to_load did not apply: the base has another type of element}}
  %r = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<8xi8>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @rows_of_tensor(
// CHECK: vector.transfer_read
func.func @rows_of_tensor(%t: tensor<4x4xf32>, %i: index, %x: f32) -> vector<2x4xf32> {
  // expected-remark @below {{the base is a tensor}}
  // expected-remark @below {{the vector is not a single row of the base}}
  %r = vector.transfer_read %t[%i, %i], %x : tensor<4x4xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @bitwise_floats(
// CHECK: vector.multi_reduction
func.func @bitwise_floats(%v: vector<2x4xf32>, %acc: vector<4xf32>) -> vector<4xf32> {
  // expected-remark @below {{xor does not combine values of f32}}
  %r = vector.multi_reduction <xor>, %v, %acc [0] : vector<2x4xf32> to vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @narrowing_product(
// CHECK: vector.contract
func.func @narrowing_product(%a: vector<2x2xf64>, %b: vector<2x2xf64>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  // expected-remark @below {{f64 cannot be extended to f32}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf64>, vector<2x2xf64> into vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// CHECK-LABEL: @scalable_rows(
// CHECK: vector.contract
func.func @scalable_rows(%a: vector<[2]x2xf32>, %b: vector<2x2xf32>, %c: vector<[2]x2xf32>) -> vector<[2]x2xf32> {
  // expected-remark @below {{an outer product cannot be scalable in its rows alone}}
  // expected-remark @below {{a scalable dimension cannot be unrolled}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<[2]x2xf32>, vector<2x2xf32> into vector<[2]x2xf32>
  return %r : vector<[2]x2xf32>
}

// CHECK-LABEL: @scalable_sum(
// CHECK: vector.contract
func.func @scalable_sum(%a: vector<[2]x[2]xf32>, %b: vector<[2]x[2]xf32>, %c: vector<[2]x[2]xf32>) -> vector<[2]x[2]xf32> {
  // expected-remark @below {{contraction_to_outer_products did not apply: a scalable dimension cannot be unrolled}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<[2]x[2]xf32>, vector<[2]x[2]xf32> into vector<[2]x[2]xf32>
  return %r : vector<[2]x[2]xf32>
}

// CHECK-LABEL: @summed_and_kept(
// CHECK: vector.contract
func.func @summed_and_kept(%a: vector<2x2xf32>, %b: vector<2x2xf32>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  // expected-remark @below {{the result has a dimension that is summed over}}
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, k)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// CHECK-LABEL: @column_of_tensor(
// CHECK: vector.transfer_read
func.func @column_of_tensor(%t: tensor<4x4xf32>, %i: index, %x: f32) -> vector<4xf32> {
  // expected-remark @below {{it does not run along the last dimensions of the base, in order}}
  %r = vector.transfer_read %t[%i, %i], %x {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : tensor<4x4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// CHECK-LABEL: @repeated_column(
// CHECK: vector.transfer_read
func.func @repeated_column(%t: tensor<4x4x4xf32>, %i: index, %x: f32) -> vector<2x4xf32> {
  // expected-remark @below {{the other dimensions are not the last ones of the base, in order}}
  %r = vector.transfer_read %t[%i, %i, %i], %x {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (0, i)>} : tensor<4x4x4xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @scalable_reduction(
// CHECK: vector.multi_reduction
func.func @scalable_reduction(%v: vector<2x3x[4]xf32>, %acc: vector<[4]xf32>) -> vector<[4]xf32> {
  // expected-remark @below {{it does not reduce just dimension 0 of a matrix}}
  %r = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<2x3x[4]xf32> to vector<[4]xf32>
  return %r : vector<[4]xf32>
}
