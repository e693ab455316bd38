// REQUIRES: pyopt
// RUN: pyopt --linalg-fuse-elementwise-ops %s -o %t
// RUN: pyopt-run %s --same-as %t

// mlir-opt 22: invalid IR: the splat becomes a scalar arith.constant of type ui8, which must be signless
// Right: leave a splat as a tensor operand when its element type has no scalar arith.constant

func.func @main(%mask: tensor<4xi1>, %x: tensor<4xui8>) -> tensor<4xui8> {
  %fallback = arith.constant dense<200> : tensor<4xui8>
  %e = tensor.empty() : tensor<4xui8>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%mask, %x, %fallback : tensor<4xi1>, tensor<4xui8>, tensor<4xui8>) outs(%e : tensor<4xui8>) {
  ^bb0(%a: i1, %b: ui8, %c: ui8, %o: ui8):
    %n = arith.select %a, %b, %c : ui8
    linalg.yield %n : ui8
  } -> tensor<4xui8>
  return %r : tensor<4xui8>
}
