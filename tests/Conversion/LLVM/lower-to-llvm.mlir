// REQUIRES: pyopt
// RUN: pyopt %s --lower-to-llvm --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: llvm.func @tensors
// CHECK: llvm.intr.exp
// CHECK: llvm.call @free
// CHECK: llvm.call @erff
// CHECK-NOT: transform.
module attributes {transform.with_named_sequence} {
  func.func @tensors(%t: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %empty = tensor.empty() : tensor<2x4xf32>
    %soft = linalg.softmax dimension(1) ins(%t : tensor<2x4xf32>) outs(%empty : tensor<2x4xf32>) -> tensor<2x4xf32>
    %r = math.erf %soft : tensor<2x4xf32>
    return %r : tensor<2x4xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

// CHECK-LABEL: llvm.func @loop_in_a_scope
// CHECK: llvm.intr.stacksave
// CHECK: llvm.cond_br
// CHECK: llvm.intr.stackrestore
func.func @loop_in_a_scope(%x: f32) {
  memref.alloca_scope {
    %m = memref.alloca() : memref<4xf32>
    linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  }
  return
}

// -----

// CHECK-LABEL: llvm.func @atomic_product
// CHECK: llvm.fmul
// CHECK: llvm.cmpxchg {{.*}} : !llvm.ptr, i32
func.func @atomic_product(%x: f32, %m: memref<f32>) -> f32 {
  %old = memref.atomic_rmw mulf %x, %m[] : (f32, memref<f32>) -> f32
  return %old : f32
}

// -----

func.func @tiny_floats(%x: f8E5M2) -> f8E5M2 {
  // expected-error@+1 {{'arith.mulf' op cannot be lowered to the llvm dialect}}
  %y = arith.mulf %x, %x : f8E5M2
  return %y : f8E5M2
}

// -----

func.func @tiny_complex_numbers(%x: complex<f8E5M2>) -> complex<f8E5M2> {
  // expected-error@+1 {{'complex.add' op cannot be lowered to the llvm dialect}}
  %y = complex.add %x, %x : complex<f8E5M2>
  return %y : complex<f8E5M2>
}

// -----

func.func @tiny_atomic_sum(%x: f8E5M2, %m: memref<f8E5M2>) -> f8E5M2 {
  // expected-error@+1 {{'memref.atomic_rmw' op cannot be lowered to the llvm dialect}}
  %old = memref.atomic_rmw addf %x, %m[] : (f8E5M2, memref<f8E5M2>) -> f8E5M2
  return %old : f8E5M2
}

// -----

// The caller gets a copy, whose shape is measured in a loop over no dimensions.
// CHECK-LABEL: llvm.func @unranked_scalar
// CHECK: llvm.call @malloc
func.func @unranked_scalar(%m: memref<f32>) -> memref<*xf32> {
  %any = memref.cast %m : memref<f32> to memref<*xf32>
  return %any : memref<*xf32>
}
