// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline \
// RUN:   --allow-unregistered-dialect --split-input-file --verify-diagnostics=only-expected

func.func @unknown(%t: tensor<4xf32>) {
  // expected-error@+1 {{op was not bufferized}}
  "some.op"(%t) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @not_restrict(%m: memref<4xf32>) -> tensor<4xf32> {
  // expected-error@+1 {{to_tensor ops without `restrict` are not supported by One-Shot Analysis}}
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @other_buffer(%t: tensor<4xf32>, %u: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xf32> {
    // expected-error@+1 {{Yield operand #0 is not equivalent to the corresponding iter bbArg}}
    scf.yield %u : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}

// -----

func.func @still_needed(%t: tensor<4xf32>, %u: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-error@+1 {{not bufferizable under the given constraints: cannot avoid RaW conflict}}
  %0 = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0, %u : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @into_constant(%t: tensor<4xf32>) -> tensor<4xf32> {
  %u = arith.constant dense<0.0> : tensor<4xf32>
  // expected-error@+1 {{not bufferizable under the given constraints: would write to read-only buffer}}
  %0 = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @already_freed(%m: memref<4xf32>) {
  // expected-error@+1 {{memory free side-effect on MemRef value not supported!}}
  memref.dealloc %m : memref<4xf32>
  return
}

// -----

func.func @may_keep_it(%m: memref<4xf32>) {
  // expected-error@+1 {{ops with unknown memory side effects are not supported}}
  "some.op"(%m) : (memref<4xf32>) -> ()
  return
}

// -----

// expected-error@+1 {{Only structured control-flow loops are supported.}}
func.func @loop_of_branches(%c: i1, %m: memref<i1>) {
  cf.br ^again
^again:
  memref.store %c, %m[] : memref<i1>
  cf.cond_br %c, ^again, ^end
^end:
  return
}
