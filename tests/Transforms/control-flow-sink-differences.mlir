// REQUIRES: pyopt
// RUN: pyopt %s --control-flow-sink | FileCheck %s

// Inside the branch, the cast would be no affine symbol.
// CHECK-LABEL: func.func @symbol(
// CHECK-NEXT:    arith.index_cast
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      arith.addi
func.func @symbol(%c: i1, %x: i32, %m: memref<?xi32>) {
  %i = arith.index_cast %x : i32 to index
  %twice = arith.addi %i, %i : index
  scf.if %c {
    affine.store %x, %m[symbol(%twice)] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @counter(
// CHECK:         linalg.index
// CHECK-NEXT:    scf.if
func.func @counter(%c: i1, %m: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %r = scf.if %c -> index {
      scf.yield %i : index
    } else {
      scf.yield %old : index
    }
    linalg.yield %r : index
  }
  return
}
