// RUN: pyopt --load-pass-plugin=%S/../toy.py %s --split-input-file --verify-diagnostics --toy-pipeline

func.func @wrong_result(%x: tensor<2x3xf64>) {
  // expected-error @+1 {{must give the shape [3, 2]}}
  %0 = toy.transpose %x : (tensor<2x3xf64>) -> tensor<2x3xf64>
  return
}

// -----

func.func @no_callee(%x: tensor<2xf64>) {
  // expected-error @+1 {{calls @missing, which is no function}}
  %0 = toy.call @missing(%x) : (tensor<2xf64>) -> tensor<*xf64>
  return
}

// -----

func.func @shapes_differ(%x: tensor<2x3xf64>) {
  %0 = toy.transpose %x : (tensor<2x3xf64>) -> tensor<*xf64>
  // expected-error @+1 {{needs operands of one shape}}
  %1 = toy.add %0, %x : (tensor<*xf64>, tensor<2x3xf64>) -> tensor<*xf64>
  toy.print %1 : tensor<*xf64>
  return
}

// -----

func.func @shape_unknown(%x: tensor<*xf64>) {
  // expected-error @+1 {{failed to legalize operation 'toy.print'}}
  toy.print %x : tensor<*xf64>
  return
}
