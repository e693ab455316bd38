// Tiles every matrix product that has more than 8 rows, whatever op spells it.

func.func @product(%a: tensor<64x32xf32>, %b: tensor<32x16xf32>, %c: tensor<64x16xf32>) -> tensor<64x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<64x32xf32>, tensor<32x16xf32>) outs(%c : tensor<64x16xf32>) -> tensor<64x16xf32>
  return %r : tensor<64x16xf32>
}

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_tall_product(%op: !op {transform.readonly}) -> !op {
    transform.match.structured %op : !op {
    ^bb0(%it: !op):
      transform.match.structured.body %it {contraction = ["arith.mulf", "arith.addf"]} : !op
      %rows = transform.match.structured.dim %it[0] {parallel} : (!op) -> !int
      %eight = transform.param.constant 8 : i64 -> !int
      transform.match.param.cmpi gt %rows, %eight : !int
    }
    transform.yield %op : !op
  }

  transform.named_sequence @tile(%op: !op {transform.consumed}) {
    transform.structured.tile_using_for %op tile_sizes [8] : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    transform.foreach_match in %root @is_tall_product -> @tile : (!op) -> !op
    transform.yield
  }
}

// RUN: pyopt %s --transform-interpreter | FileCheck %s
// CHECK: scf.for
// CHECK: linalg.matmul {{.*}} -> tensor<8x16xf32>
