// mlir-opt 22 makes an invalid global of this.
// REQUIRES: pyopt
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries --verify-diagnostics=only-expected

func.func @constant_of_no_size() -> tensor<?xf32> {
  // expected-error@+1 {{'arith.constant' op of a dynamic shape cannot become a global buffer}}
  %0 = arith.constant dense_resource<__elided__> : tensor<?xf32>
  return %0 : tensor<?xf32>
}
