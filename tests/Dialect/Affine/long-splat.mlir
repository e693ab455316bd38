// mlir-opt 22 reads the splat, and then finds that the counts differ.
// REQUIRES: pyopt
// RUN: pyopt %s --verify-diagnostics

// A splat stands for a list, which this one is too long to be.
// expected-error @+1 {{Invalid attribute `lowerBoundsGroups`}}
"affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<100000000000xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
^bb0(%i: index):
  "affine.yield"() : () -> ()
}) : () -> ()
