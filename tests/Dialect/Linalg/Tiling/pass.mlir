// REQUIRES: pyopt
// RUN: pyopt %s --linalg-tile="sizes=4,3,0" --verify-diagnostics | FileCheck %s --check-prefix=EACH
// RUN: pyopt %s --linalg-tile="sizes=4,3,0 fuse" --verify-diagnostics | FileCheck %s --check-prefix=FUSED
// RUN: pyopt %s --linalg-tile="sizes=4 ops=linalg.matmul" | FileCheck %s --check-prefix=PICKED
// RUN: not pyopt %s --linalg-tile 2>&1 | FileCheck %s --check-prefix=USAGE

// USAGE: error: --linalg-tile needs sizes

// EACH-LABEL: func @layer
// EACH: scf.for
// EACH:   linalg.fill
// EACH: scf.for
// EACH:   linalg.matmul
// EACH: scf.for
// EACH:   linalg.tanh

// FUSED-LABEL: func @layer
// FUSED-NOT: linalg.
// FUSED: scf.for
// FUSED:   scf.for
// FUSED-NOT: affine.apply
// FUSED:     linalg.fill
// FUSED-NEXT: linalg.matmul
// FUSED-NOT: scf.for
// FUSED:     linalg.tanh

// PICKED-LABEL: func @layer
// PICKED: linalg.fill
// PICKED: %[[LOOP:.+]] = scf.for
// PICKED:   linalg.matmul
// PICKED: linalg.tanh ins(%[[LOOP]] :
func.func @layer(%a: tensor<?x6xf32>, %b: tensor<6x8xf32>, %c: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  %m = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x8xf32>) outs(%init : tensor<?x8xf32>) -> tensor<?x8xf32>
  %r = linalg.tanh ins(%m : tensor<?x8xf32>) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

// A result that has two readers is computed once, in loops of its own.
// FUSED-LABEL: func @residual
// FUSED: scf.for
// FUSED:   linalg.exp
// FUSED: scf.for
// FUSED-NOT: linalg.exp
// FUSED:   linalg.abs
// FUSED-NOT: scf.for
// FUSED:   linalg.add
func.func @residual(%a: tensor<8xf32>) -> tensor<8xf32> {
  %e = linalg.exp ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %b = linalg.abs ins(%e : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %r = linalg.add ins(%e, %b : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// EACH-LABEL: func @refused
// EACH-NEXT: linalg.generic
func.func @refused(%a: tensor<5xf32>, %c: tensor<12xf32>) -> tensor<12xf32> {
  // expected-warning@+1 {{linalg.generic is not tiled: a tile cannot reach its elements through `d0 mod 5`}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 5)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<5xf32>) outs(%c : tensor<12xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  return %r : tensor<12xf32>
}
