// RUN: pyopt %s --convert-linalg-to-std --split-input-file --verify-diagnostics | FileCheck %s

// Each function is declared once, before the module's last op.
// CHECK:      func.func private @linalg_fill_f32_viewsx4xf32as2(f32, memref<?x4xf32, strided<[?, ?], offset: ?>, 2>) attributes {llvm.emit_c_interface}
// CHECK-NEXT: func.func private @linalg_copy_view3xvector2x2i8_view3xvector2x2i8(
// CHECK-NEXT: func.func private @negate(memref<f32, strided<[], offset: ?>>)
// CHECK-NEXT: func.func @calls(%[[X:.*]]: f32, %[[A:.*]]: memref<?x4xf32, 2>,
// CHECK-NEXT:   %[[VIEW:.*]] = memref.cast %[[A]]
// CHECK-NEXT:   call @linalg_fill_f32_viewsx4xf32as2(%[[X]], %[[VIEW]])
// CHECK:        call @linalg_fill_f32_viewsx4xf32as2(
// CHECK:        call @linalg_copy_view3xvector2x2i8_view3xvector2x2i8(
// CHECK:        call @negate(
func.func @calls(%x: f32, %a: memref<?x4xf32, 2>, %b: memref<3xvector<2x2xi8>>, %c: memref<3xvector<2x2xi8>>, %d: memref<f32>) {
  linalg.fill ins(%x : f32) outs(%a : memref<?x4xf32, 2>)
  linalg.fill ins(%x : f32) outs(%a : memref<?x4xf32, 2>)
  linalg.copy ins(%b : memref<3xvector<2x2xi8>>) outs(%c : memref<3xvector<2x2xi8>>)
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = [], library_call = "negate"} outs(%d : memref<f32>) {
  ^bb0(%old: f32):
    %0 = arith.negf %old : f32
    linalg.yield %0 : f32
  }
  return
}

// -----

// The name has the sizes that a cast hides.
// CHECK: call @linalg_exp_view4xf32_view4xf32(
func.func @behind_a_cast(%a: memref<4xf32>) {
  %b = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%b : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// -----

func.func @tensors(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error@+1 {{failed to legalize operation 'linalg.exp'}}
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @complex(%a: memref<4xcomplex<f32>>, %b: memref<4xcomplex<f32>>) {
  // expected-error@+1 {{failed to legalize operation 'linalg.copy'}}
  linalg.copy ins(%a : memref<4xcomplex<f32>>) outs(%b : memref<4xcomplex<f32>>)
  return
}
