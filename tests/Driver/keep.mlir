// REQUIRES: pyopt
// RUN: pyopt %s --keep-names --keep-comments --linalg-generalize-named-ops --canonicalize -o %t
// RUN: grep -v 'CHECK\|RUN' %t | FileCheck %s
// RUN: pyopt %t > %t.plain
// RUN: pyopt %s --linalg-generalize-named-ops --canonicalize | diff - %t.plain

// CHECK: !row = tensor<4xf32>
// CHECK: #each = affine_map<(d0) -> (d0)>
// CHECK: // Adds.
// CHECK-NEXT: func.func @f(%input: !row, %c: i1) -> !row {  // beside
// CHECK-NEXT: // Never used.
// CHECK-NEXT: %sum = linalg.generic {indexing_maps = [#each, #each, #each]
// CHECK: cf.cond_br %c, ^exit(%sum : !row), ^again
// CHECK: ^exit(%result: !row):
// CHECK: %0 = linalg.generic
// CHECK-NEXT: ^body(%x: f32):
// CHECK-NEXT: %0 = math.exp %x
// CHECK: // The end.

#each = affine_map<(i) -> (i)>
!row = tensor<4xf32>

// Adds.
func.func @f(%input: !row, %c: i1) -> !row { // beside
  // Never used.
  %dead = arith.addf %input, %input : !row
  %sum = linalg.add ins(%input, %input : !row, !row) outs(%input : !row) -> !row
  cf.cond_br %c, ^exit(%sum : !row), ^again
^again:
  %other = func.call @g(%input) : (!row) -> !row
  cf.br ^exit(%other : !row)
^exit(%result: !row):
  return %result : !row
}

func.func @g(%t: !row) -> !row {
  %0 = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%t : !row) {
  ^body(%x: f32):
    %0 = math.exp %x : f32
    linalg.yield %0 : f32
  } -> !row
  return %0 : !row
}
// The end.
