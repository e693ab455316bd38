// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @counter_of_another_dialect(%n: index, %m: memref<?xf32>) {
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    %x = affine.load %m[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @counter_as_bound_symbol() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----

func.func @counter_as_symbol() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %x = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @bare_minimum(%n: index) {
  // expected-error @+1 {{upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %i = 0 to affine_map<()[s0] -> (s0, 4)>()[%n] {
  }
  return
}

// -----

func.func @rank(%m: memref<4xf32>) {
  // expected-error @+1 {{affine map num results must equal memref rank}}
  %x = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @yielded_type(%k: i32, %n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%x = %k) -> i32 {
    // expected-error @+1 {{types mismatch between yield op and its parent}}
    affine.yield %n : index
  }
  return
}

// -----

func.func @reduction_type(%k: i32) {
  // expected-error @+1 {{result type cannot match reduction attribute}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("addf") -> i32 {
    affine.yield %k : i32
  }
  return
}

// -----

func.func @cast_without_index(%k: i32) {
  // expected-error @+1 {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = index.casts %k : i32 to i64
  return
}
