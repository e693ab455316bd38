// Shares a matmul among threads, and has each one zero its own part of the result.
func.func @product(%a: tensor<50x20xf32>, %b: tensor<20x64xf32>) -> tensor<50x64xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<50x64xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<50x64xf32>) -> tensor<50x64xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<50x20xf32>, tensor<20x64xf32>)
      outs(%init : tensor<50x64xf32>) -> tensor<50x64xf32>
  return %0 : tensor<50x64xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %fill = transform.get_producer_of_operand %matmul[2] : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %matmul tile_sizes [16, 32]
        : (!op) -> (!op, !op)
    transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    %function = transform.get_parent_op %loop {isolated_from_above} : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.yield
  }
}

// RUN: pyopt %s --transform-interpreter | FileCheck %s
// CHECK-NOT: linalg.fill
// CHECK:     scf.forall {{.*}} in (4, 2)
// CHECK:       linalg.fill {{.*}} -> tensor<?x32xf32>
// CHECK:       linalg.matmul {{.*}} -> tensor<?x32xf32>
