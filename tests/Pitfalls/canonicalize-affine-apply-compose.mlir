// REQUIRES: pyopt
// RUN: pyopt --canonicalize %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: the two maps compose to i mod 4, which gives 2 for i = 2
// Right: keep the value i + (i floordiv 4) * 4 - 1, which is 1 for i = 2

func.func @main(%i: index) -> index {
  %last = affine.apply affine_map<(d0) -> ((d0 floordiv 4) * 4 - 1)>(%i)
  %r = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %last)
  return %r : index
}
