// REQUIRES: pyopt
// RUN: pyopt --load-pass-plugin=%S/Inputs/loose_calls.py %s --inline=default-pipeline= | FileCheck %s

func.func private @twice(%a: tensor<*xf64>) -> tensor<*xf64> {
  %r = arith.addf %a, %a : tensor<*xf64>
  return %r : tensor<*xf64>
}

// CHECK-LABEL: @with_casts
// CHECK-NEXT: tensor.cast %arg0 : tensor<2xf64> to tensor<*xf64>
// CHECK-NEXT: arith.addf
// CHECK-NEXT: tensor.cast {{.*}} : tensor<*xf64> to tensor<?xf64>
func.func @with_casts(%x: tensor<2xf64>) -> tensor<?xf64> {
  %r = "loose.casting_call"(%x) <{callee = @twice}> : (tensor<2xf64>) -> tensor<?xf64>
  return %r : tensor<?xf64>
}

// CHECK-LABEL: @stays
// CHECK-NEXT: loose.call
// CHECK-NEXT: loose.casting_call
func.func @stays(%x: tensor<2xf64>) {
  %a = "loose.call"(%x) <{callee = @twice}> : (tensor<2xf64>) -> tensor<*xf64>
  %b = "loose.casting_call"(%x, %x) <{callee = @twice}> : (tensor<2xf64>, tensor<2xf64>) -> tensor<*xf64>
  return
}
