// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @for_yields_other_type(%c: i1, %x: i32, %n: index) {
  // expected-error@+1 {{0-th region iter_arg and 0-th yielded value have different type: 'i32' != 'i1'}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @for_yields_too_much(%c: i1, %n: index) {
  // expected-error@+1 {{different number of region iter_args and yielded values: 0 != 1}}
  scf.for %i = %n to %n step %n {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @for_yields_nothing(%x: i32, %n: index) {
  // expected-error@+2 {{from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note@+1 {{region branch point}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {}
  return
}

// -----

func.func @for_lacks_a_type(%x: i32, %n: index) {
  // expected-error@+1 {{mismatch in number of loop-carried values and defined values}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> i32 {}
  return
}

// -----

func.func @for_counter_type(%n: index) {
  // expected-error@+1 {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({
^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @for_bound_types(%x: i32, %n: index) {
  // expected-error@+1 {{all of {lowerBound, upperBound, step} have same type}}
  "scf.for"(%n, %x, %n) ({
^bb0(%i: index):
    scf.yield
  }) : (index, i32, index) -> ()
  return
}

// -----

func.func @if_without_else(%c: i1, %x: i32) {
  // expected-error@+1 {{must have an else block if defining values}}
  %0 = scf.if %c -> i32 {
    scf.yield %x : i32
  }
  return
}

// -----

func.func @if_yields_other_type(%c: i1, %x: i32) {
  // expected-error@+1 {{to parent: successor operand type #0 'i1' should match successor input type #0 'i32'}}
  %0 = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    // expected-note@+1 {{region branch point}}
    scf.yield %c : i1
  }
  return
}

// -----

func.func @if_with_arguments(%c: i1) {
  // expected-error@+1 {{region #0 should have no arguments}}
  scf.if %c {
^bb0(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @stray_yield(%n: index) {
  scf.forall (%i) in (%n) {
    // expected-error@+1 {{expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'}}
    scf.yield
  }
  return
}

// -----

func.func @while_without_condition() {
  // expected-error@+1 {{expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note@+1 {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_passes_too_little(%c: i1) {
  // expected-error@+1 {{from Operation scf.condition to Region #1: region branch point has 0 operands}}
  scf.while : () -> () {
    // expected-note@+1 {{region branch point}}
    scf.condition(%c)
  } do {
^bb0(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @while_signature(%c: i1, %x: i32) {
  // expected-error@+1 {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %x) : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

func.func @repeated_case(%n: index) {
  // expected-error@+1 {{has duplicate case value: 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @case_yields_other_type(%c: i1, %x: i32, %n: index) {
  // expected-error@+1 {{expected result #0 of each region to be 'i32'}}
  %0 = scf.index_switch %n -> i32 case 1 {
    // expected-note@+1 {{case region #0 returns 'i1' here}}
    scf.yield %c : i1
  } default {
    scf.yield %x : i32
  }
  return
}

// -----

func.func @empty_region() {
  // expected-error@+1 {{region needs to have at least one block}}
  scf.execute_region {}
  return
}

// -----

func.func @forall_rank(%n: index) {
  // expected-error@+1 {{expected 2 upper bound values, got 1}}
  scf.forall (%i, %j) in (%n) {}
  return
}

// -----

func.func @forall_mapping(%n: index) {
  // expected-error@+1 {{mapping attribute size must match op rank}}
  scf.forall (%i) in (%n) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// -----

func.func @forall_inserts_elsewhere(%n: index, %t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (%n) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error@+1 {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @forall_computes_in_terminator(%n: index) {
  scf.forall (%i) in (%n) {
    // expected-error@+1 {{expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.addi %i, %i : index
    }
  }
  return
}

// -----

func.func @parallel_step(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error@+1 {{constant step operand must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----

func.func @parallel_without_reduction(%x: i32, %n: index) {
  // expected-error@+1 {{expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {}
  return
}

// -----

func.func @reduction_returns_other_type(%c: i1, %x: i32, %n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      // expected-error@+1 {{must have type 'i32' (the type of the reduction inputs)}}
      scf.reduce.return %c : i1
    }
  }
  return
}

// -----

func.func @counter_is_its_own_bound(%n: index) {
  // expected-error@+2 {{region entry argument '%i' is already in use}}
  // expected-note@+1 {{previously referenced here}}
  scf.parallel (%i) = (%n) to (%i) step (%n) {}
  return
}
