// RUN: pyopt %s --canonicalize | FileCheck %s
// REQUIRES: pyopt

// Rewrites that mlir-opt makes, but that change a value or give invalid IR.

// 256 comes back as 0.
// CHECK-LABEL: func.func @lossy_index_cast(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : index to i8
// CHECK-NEXT: %1 = arith.index_cast %0 : i8 to index
// CHECK-NEXT: return %1 : index
func.func @lossy_index_cast(%n: index) -> index {
  %0 = arith.index_cast %n : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// Adding -56 to -100 overflows, and adding 253 to 5 does, though no step here would.
// CHECK-LABEL: func.func @merged_constant_wraps(
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-56_i8 : i8
// CHECK-NEXT: %1 = arith.addi %arg0, %c-3_i8 overflow<nsw> : i8
// CHECK-NEXT: return %0, %1 : i8, i8
func.func @merged_constant_wraps(%x: i8) -> (i8, i8) {
  %big = arith.constant 100 : i8
  %two = arith.constant 2 : i8
  %five = arith.constant 5 : i8
  %0 = arith.addi %x, %big overflow<nsw> : i8
  %1 = arith.addi %0, %big overflow<nsw> : i8
  %2 = arith.subi %x, %five overflow<nsw, nuw> : i8
  %3 = arith.addi %2, %two overflow<nsw, nuw> : i8
  return %1, %3 : i8, i8
}

// The promises are about the intermediate values, which disappear.
// CHECK-LABEL: func.func @truncation_promises(
// CHECK-NEXT: %c32_i64 = arith.constant 32 : i64
// CHECK-NEXT: %0 = arith.trunci %arg0 : i64 to i8
// CHECK-NEXT: %1 = arith.shrui %arg0, %c32_i64 : i64
// CHECK-NEXT: %2 = arith.trunci %1 : i64 to i32
// CHECK-NEXT: return %0, %2 : i8, i32
func.func @truncation_promises(%x: i64) -> (i8, i32) {
  %bits = arith.constant 32 : i64
  %0 = arith.trunci %x : i64 to i32
  %1 = arith.trunci %0 overflow<nuw> : i32 to i8
  %2 = arith.shrsi %x, %bits : i64
  %3 = arith.trunci %2 overflow<nsw> : i64 to i32
  return %1, %3 : i8, i32
}

// 2^24 + 2^16 + 1 rounds down in two steps, and up in one.
// CHECK-LABEL: func.func @rounding_twice(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.truncf %0 : f32 to bf16
// CHECK-NEXT: return %1 : bf16
func.func @rounding_twice(%x: i32) -> bf16 {
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.truncf %0 : f32 to bf16
  return %1 : bf16
}

// CHECK-LABEL: func.func @format_without_infinity(
// CHECK-NEXT: %cst = arith.constant 0x7C00 : f16
// CHECK-NEXT: %0 = arith.truncf %cst : f16 to f6E2M3FN
// CHECK-NEXT: return %0 : f6E2M3FN
func.func @format_without_infinity() -> f6E2M3FN {
  %infinity = arith.constant 0x7C00 : f16
  %0 = arith.truncf %infinity : f16 to f6E2M3FN
  return %0 : f6E2M3FN
}

// CHECK-LABEL: func.func @no_constant_of_dynamic_shape(
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: %1 = arith.xori %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: return %0, %1 : tensor<?xi1>, tensor<?xi8>
func.func @no_constant_of_dynamic_shape(%t: tensor<?xi8>) -> (tensor<?xi1>, tensor<?xi8>) {
  %0 = arith.cmpi sle, %t, %t : tensor<?xi8>
  %1 = arith.xori %t, %t : tensor<?xi8>
  return %0, %1 : tensor<?xi1>, tensor<?xi8>
}
