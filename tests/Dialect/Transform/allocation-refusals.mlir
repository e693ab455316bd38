// REQUIRES: pyopt
// RUN: pyopt %s --transform-interpreter --allow-unregistered-dialect --verify-diagnostics

// An op that cannot work in a buffer of its own is refused.

func.func @masked(%t: tensor<4xf32>, %v: vector<4xf32>, %on: vector<4xi1>, %i: index) -> tensor<4xf32> {
  %r = vector.mask %on {
    // expected-note @below {{when applied to this op}}
    vector.transfer_write %v, %t[%i] {target} : vector<4xf32>, tensor<4xf32>
  } : vector<4xi1> -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @tensors_inside(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  // expected-note @below {{when applied to this op}}
  %r = scf.for %i = %n to %n step %n iter_args(%so_far = %t) -> tensor<4xf32> {
    %next = tensor.insert %x into %so_far[%i] : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  } {target}
  return %r : tensor<4xf32>
}

func.func @unknown(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{when applied to this op}}
  %r = "my.op"(%t) {target} : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    // expected-error @below {{its vector.mask has no room for other ops}}
    // expected-error @below {{ops inside it work on tensors too}}
    // expected-error @below {{it has no way to work on buffers}}
    %buffer, %new = transform.structured.bufferize_to_allocation %targets : !op
    transform.yield
  }
}
