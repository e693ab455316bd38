// mlir-opt 22 changes the values of each of these, or refuses them.
// REQUIRES: pyopt
// DEFINE: %{bufferize} = --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops"
// RUN: pyopt %s %{bufferize} --check-semantics 2>&1 | FileCheck %s

// CHECK-NOT: warning

// The result of a switch is one of the buffers that its regions yield.
// CHECK-LABEL: func @switch(
//       CHECK: memref.copy
func.func @switch(%a: tensor<2xi32>, %b: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %chosen = scf.index_switch %c0 -> tensor<2xi32>
  case 0 { scf.yield %a : tensor<2xi32> }
  default { scf.yield %b : tensor<2xi32> }
  %new = tensor.insert %x into %chosen[%c0] : tensor<2xi32>
  return %new, %a : tensor<2xi32>, tensor<2xi32>
}

// A parameter is still needed in blocks other than the entry.
// CHECK-LABEL: func @later_block(
//       CHECK: memref.copy
func.func @later_block(%a: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  cf.br ^next
^next:
  %new = tensor.insert %x into %a[%c0] : tensor<2xi32>
  return %new, %a : tensor<2xi32>, tensor<2xi32>
}

// The elements off the diagonal are those of the init.
// CHECK-LABEL: func @diagonal(
//       CHECK: memref.copy
func.func @diagonal(%a: tensor<2x2xi32>, %x: i32) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %row = tensor.splat %x : tensor<2xi32>
  %new = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]
  } ins(%row : tensor<2xi32>) outs(%a : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  return %new, %a : tensor<2x2xi32>, tensor<2x2xi32>
}

func.func private @give_twice(%x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %both = tensor.splat %x : tensor<2xi32>
  return %both, %both : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: func @results_share(
//       CHECK: memref.copy
func.func @results_share(%x: i32, %y: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %first, %second = call @give_twice(%x) : (i32) -> (tensor<2xi32>, tensor<2xi32>)
  %new = tensor.insert %y into %first[%c0] : tensor<2xi32>
  return %new, %second : tensor<2xi32>, tensor<2xi32>
}

func.func private @pass_twice(%a: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  return %a, %a : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: func @results_share_a_copy(
//       CHECK: call @pass_twice
//       CHECK: memref.copy
func.func @results_share_a_copy(%a: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %first, %second = call @pass_twice(%a) : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  %new = tensor.insert %x into %first[%c0] : tensor<2xi32>
  return %new, %second : tensor<2xi32>, tensor<2xi32>
}

func.func private @give_constant() -> tensor<2xi32> {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  return %table : tensor<2xi32>
}

// CHECK-LABEL: func @result_is_constant(
//       CHECK: memref.copy
func.func @result_is_constant(%x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %table = call @give_constant() : () -> tensor<2xi32>
  %new = tensor.insert %x into %table[%c0] : tensor<2xi32>
  return %new : tensor<2xi32>
}

// CHECK-LABEL: func @yields_twice(
//       CHECK: memref.copy
//  CHECK-NEXT: memref.cast
//  CHECK-NEXT: memref.cast
//  CHECK-NEXT: scf.yield
func.func @yields_twice(%a: tensor<2xi32>, %b: tensor<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %end:3 = scf.for %i = %c0 to %c2 step %c1 iter_args(%p = %a, %q = %b, %seen = %x)
      -> (tensor<2xi32>, tensor<2xi32>, i32) {
    %twice = arith.addi %x, %x : i32
    %new = tensor.insert %twice into %p[%c0] : tensor<2xi32>
    %old = tensor.extract %q[%c0] : tensor<2xi32>
    %both = tensor.splat %x : tensor<2xi32>
    scf.yield %both, %both, %old : tensor<2xi32>, tensor<2xi32>, i32
  }
  return %end#2 : i32
}

// CHECK-LABEL: func @while_yields_outer(
//       CHECK: } do {
//       CHECK: memref.copy %arg1
func.func @while_yields_outer(%a: tensor<2xi32>, %b: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %false = arith.constant false
  %end = scf.while (%t = %a, %again = %true) : (tensor<2xi32>, i1) -> tensor<2xi32> {
    %new = tensor.insert %x into %t[%c0] : tensor<2xi32>
    scf.condition(%again) %new : tensor<2xi32>
  } do {
  ^bb0(%t: tensor<2xi32>):
    scf.yield %b, %false : tensor<2xi32>, i1
  }
  return %b : tensor<2xi32>
}

// The lanes that the mask leaves out are those of the old tensor.
// CHECK-LABEL: func @masked_write(
//       CHECK: memref.copy
func.func @masked_write(%a: tensor<2xi32>, %v: vector<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.constant_mask [1] : vector<2xi1>
  %new = vector.transfer_write %v, %a[%c0], %mask : vector<2xi32>, tensor<2xi32>
  return %new, %a : tensor<2xi32>, tensor<2xi32>
}

// A copy goes before the mask, whose region holds just one op.
// CHECK-LABEL: func @copy_under_mask(
//       CHECK: memref.copy
//  CHECK-NEXT: vector.mask
func.func @copy_under_mask(%a: tensor<2xi32>, %v: vector<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.constant_mask [1] : vector<2xi1>
  %new = vector.mask %mask {
    vector.transfer_write %v, %a[%c0] : vector<2xi32>, tensor<2xi32>
  } : vector<2xi1> -> tensor<2xi32>
  return %new, %a : tensor<2xi32>, tensor<2xi32>
}

// The first insertion would overwrite the source of the second.
// CHECK-LABEL: func @crossed_insertions(
//       CHECK: memref.alloc
func.func @crossed_insertions(%a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = scf.forall (%i) in (2) shared_outs(%x = %a, %y = %b) -> (tensor<2xi32>, tensor<2xi32>) {
    %of_x = tensor.extract_slice %x[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %of_y = tensor.extract_slice %y[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %of_x into %y[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %of_y into %x[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}
