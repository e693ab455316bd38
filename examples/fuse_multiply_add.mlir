// DEFINE: %{opt} = pyopt %s --load-pass-plugin=%S/fuse_multiply_add.py
// RUN: %{opt} --fuse-multiply-add --check-semantics | FileCheck %s

// CHECK-LABEL: func @axpy
// CHECK-NEXT: math.fma %arg0, %arg1, %arg2 : tensor<4xf32>
// CHECK-NEXT: return
func.func @axpy(%a: tensor<4xf32>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %product = arith.mulf %a, %x : tensor<4xf32>
  %sum = arith.addf %y, %product : tensor<4xf32>
  return %sum : tensor<4xf32>
}

// CHECK-LABEL: func @shared
// CHECK-NOT: math.fma
func.func @shared(%a: f32, %x: f32, %y: f32) -> (f32, f32) {
  %product = arith.mulf %a, %x : f32
  %sum = arith.addf %product, %y : f32
  return %sum, %product : f32, f32
}

// RUN: %{opt} --fuse-multiply-add --explain 2>&1 | FileCheck %s --check-prefix=WHY
// WHY: the product has other uses

// RUN: %{opt} -p 'builtin.module(fuse-multiply-add{shared})' | FileCheck %s --check-prefix=ALL
// ALL-COUNT-2: math.fma

// RUN: %{opt} --help | FileCheck %s --check-prefix=HELP
// HELP: --fuse-multiply-add
// HELP: shared Also fuse
