// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @no_wrapper(%n: index) {
  // expected-error @+1 {{expects parent op to be a loop wrapper}}
  omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
    omp.yield
  }
  return
}

// -----

func.func @more_than_a_loop(%n: index) {
  // expected-error @+1 {{loop wrapper does not contain exactly one nested op}}
  omp.wsloop {
    %one = arith.constant 1 : index
    omp.loop_nest (%i) : index = (%n) to (%n) step (%one) {
      omp.yield
    }
  }
  return
}

// -----

func.func @too_few_loops(%n: index) {
  omp.wsloop {
    // expected-error @+1 {{collapse value is larger than the number of loops}}
    omp.loop_nest (%i) : index = (%n) to (%n) step (%n) collapse(2) {
      omp.yield
    }
  }
  return
}

// -----

func.func @undeclared(%n: index, %total: !llvm.ptr) {
  // expected-error @+1 {{expected symbol reference @sum to point to a reduction declaration}}
  omp.wsloop reduction(@sum %total -> %part : !llvm.ptr) {
    omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// -----

// expected-error @+1 {{expects reduction region with two arguments of the reduction type}}
omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield(%a : f32)
} combiner {
^bb0(%a: f32):
  omp.yield(%a : f32)
}
