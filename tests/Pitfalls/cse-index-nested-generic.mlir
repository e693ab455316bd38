// REQUIRES: pyopt
// RUN: pyopt --cse %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: wrong values: the inner linalg.index 0 is merged with the outer one, so the comparison is always true
// Right: keep both: linalg.index ops of different linalg ops are different values; the result is x[i] + y[0] + ... + y[i]

func.func @main(%x: tensor<3xi32>, %y: tensor<4xi32>) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi32>) outs(%e : tensor<3xi32>) {
  ^bb0(%a: i32, %o: i32):
    %outer = linalg.index 0 : index
    %seed = tensor.from_elements %a : tensor<i32>
    %sum = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
        ins(%y : tensor<4xi32>) outs(%seed : tensor<i32>) {
    ^bb0(%b: i32, %acc: i32):
      %inner = linalg.index 0 : index
      %keep = arith.cmpi ule, %inner, %outer : index
      %added = arith.addi %acc, %b : i32
      %next = arith.select %keep, %added, %acc : i32
      linalg.yield %next : i32
    } -> tensor<i32>
    %v = tensor.extract %sum[] : tensor<i32>
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
