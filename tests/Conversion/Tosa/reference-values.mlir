// Each function runs one op. `expected` holds what Arm's reference model (tosa-tools 2026.11) gave.
// tests/unit/test_tosa_values.py compares the values. Here, nothing of the dialect may be left.
// REQUIRES: pyopt
// RUN: pyopt %s --lower-tosa | FileCheck %s
// CHECK-NOT: tosa.
// CHECK:     func.func @concat
// CHECK-NOT: tosa.

func.func @abs() -> (tensor<4xf32>)
    attributes {expected = [dense<[4.75, 1.0, 0.5, 3.25]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[4.75, -1.0, 0.5, 3.25]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.abs %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @ceil() -> (tensor<4xf32>)
    attributes {expected = [dense<[-4.0, 3.0, -1.0, -4.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[-4.75, 2.25, -1.25, -4.25]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.ceil %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @floor() -> (tensor<4xf32>)
    attributes {expected = [dense<[-3.0, -4.0, 0.0, 2.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[-2.5, -3.25, 0.75, 2.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.floor %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @exp() -> (tensor<4xf32>)
    attributes {expected = [dense<[0.2865048, 2.7182817, 33.11545, 0.030197384]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[-1.25, 1.0, 3.5, -3.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.exp %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @sin() -> (tensor<4xf32>)
    attributes {expected = [dense<[-0.7568025, -0.9489846, 0.9589243, -0.98398596]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[4.0, -1.25, -5.0, -1.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.sin %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @cos() -> (tensor<4xf32>)
    attributes {expected = [dense<[0.0707372, 0.73168886, -0.62817365, 0.5403023]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[1.5, -0.75, -2.25, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.cos %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @tanh() -> (tensor<4xf32>)
    attributes {expected = [dense<[-0.9866143, -0.9993293, -0.9950548, 0.9998503]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[-2.5, -4.0, -3.0, 4.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.tanh %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @sigmoid() -> (tensor<4xf32>)
    attributes {expected = [dense<[0.9914225, 0.880797, 0.047425874, 0.047425874]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[4.75, 2.0, -3.0, -3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.sigmoid %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @erf() -> (tensor<4xf32>)
    attributes {expected = [dense<[-1.0, -1.0, -0.9866717, -0.9866717]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[-5.0, -5.0, -1.75, -1.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.erf %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @log() -> (tensor<4xf32>)
    attributes {expected = [dense<[0.4054651, 0.4054651, 0.91629076, 1.011601]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[1.5, 1.5, 2.5, 2.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.log %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @rsqrt() -> (tensor<4xf32>)
    attributes {expected = [dense<[0.755929, 0.47140455, 0.755929, 0.81649655]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[1.75, 4.5, 1.75, 1.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.rsqrt %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @reciprocal() -> (tensor<4xf32>)
    attributes {expected = [dense<[0.5714286, 0.30769232, 0.4, 4.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[1.75, 3.25, 2.5, 0.25]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.reciprocal %k0 : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @pow() -> (tensor<4xf32>)
    attributes {expected = [dense<[1.0, 0.43195942, 0.8660254, 0.9306049]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[1.5, 1.75, 0.75, 0.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[0.0, -1.5, 0.5, 0.25]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.pow %k0, %k1 : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @abs_i32() -> (tensor<4xi32>)
    attributes {expected = [dense<[0, 1, 1000, 2147483647]> : tensor<4xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[0, -1, 1000, 2147483647]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %r0 = tosa.abs %k0 : (tensor<4xi32>) -> (tensor<4xi32>)
  return %r0 : tensor<4xi32>
}

func.func @clz_i32() -> (tensor<4xi32>)
    attributes {expected = [dense<[32, 0, 22, 1]> : tensor<4xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[0, -1, 1000, 2147483647]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %r0 = tosa.clz %k0 : (tensor<4xi32>) -> (tensor<4xi32>)
  return %r0 : tensor<4xi32>
}

func.func @bitwise_not_i32() -> (tensor<4xi32>)
    attributes {expected = [dense<[-1, 0, -1001, -2147483648]> : tensor<4xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[0, -1, 1000, 2147483647]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %r0 = tosa.bitwise_not %k0 : (tensor<4xi32>) -> (tensor<4xi32>)
  return %r0 : tensor<4xi32>
}

func.func @add() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[-41015, 114331], [-45463, 109883]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[58100], [53652]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[-99115, 56231]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.add %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @sub() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[89139, 160409], [96936, 168206]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[77715], [85512]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[-11424, -82694]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.sub %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @maximum() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[-18748, 26023], [-6848, 26023]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[-18748], [-6848]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[-19769, 26023]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.maximum %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @minimum() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[-51564, 26147], [-51564, -17218]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[82561], [-17218]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[-51564, 26147]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.minimum %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @bitwise_and() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[3328, 4352], [67763, 689]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[23872], [84723]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[-53833, -85059]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.bitwise_and %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @bitwise_or() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[-32837, -69], [-1559, -2087]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[-32845], [-94007]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[96553, -6247]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.bitwise_or %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @bitwise_xor() -> (tensor<2x2xi32>)
    attributes {expected = [dense<[[48323, 12574], [-122814, -86625]]> : tensor<2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[5982], [-95265]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %k1 = "tosa.const"() <{values = dense<[[43933, 9792]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.bitwise_xor %k0, %k1 : (tensor<2x1xi32>, tensor<1x2xi32>) -> (tensor<2x2xi32>)
  return %r0 : tensor<2x2xi32>
}

func.func @intdiv() -> (tensor<4xi32>)
    attributes {expected = [dense<[3, -3, -3, 3]> : tensor<4xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[7, -7, 7, -7]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %k1 = "tosa.const"() <{values = dense<[2, 2, -2, -2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %r0 = tosa.intdiv %k0, %k1 : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  return %r0 : tensor<4xi32>
}

func.func @logical_and() -> (tensor<2x2xi1>)
    attributes {expected = [dense<[[true, false], [false, false]]> : tensor<2x2xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %k1 = "tosa.const"() <{values = dense<[[true, false]]> : tensor<1x2xi1>}> : () -> tensor<1x2xi1>
  %r0 = tosa.logical_and %k0, %k1 : (tensor<2x1xi1>, tensor<1x2xi1>) -> (tensor<2x2xi1>)
  return %r0 : tensor<2x2xi1>
}

func.func @logical_or() -> (tensor<2x2xi1>)
    attributes {expected = [dense<[[true, true], [true, false]]> : tensor<2x2xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %k1 = "tosa.const"() <{values = dense<[[true, false]]> : tensor<1x2xi1>}> : () -> tensor<1x2xi1>
  %r0 = tosa.logical_or %k0, %k1 : (tensor<2x1xi1>, tensor<1x2xi1>) -> (tensor<2x2xi1>)
  return %r0 : tensor<2x2xi1>
}

func.func @logical_xor() -> (tensor<2x2xi1>)
    attributes {expected = [dense<[[false, true], [true, false]]> : tensor<2x2xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %k1 = "tosa.const"() <{values = dense<[[true, false]]> : tensor<1x2xi1>}> : () -> tensor<1x2xi1>
  %r0 = tosa.logical_xor %k0, %k1 : (tensor<2x1xi1>, tensor<1x2xi1>) -> (tensor<2x2xi1>)
  return %r0 : tensor<2x2xi1>
}

func.func @logical_not() -> (tensor<2xi1>)
    attributes {expected = [dense<[false, true]> : tensor<2xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %r0 = tosa.logical_not %k0 : (tensor<2xi1>) -> (tensor<2xi1>)
  return %r0 : tensor<2xi1>
}

func.func @logical_left_shift() -> (tensor<4xi8>)
    attributes {expected = [dense<[0, -6, 77, 40]> : tensor<4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, -3, 77, 5]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %k1 = "tosa.const"() <{values = dense<[7, 1, 0, 3]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %r0 = tosa.logical_left_shift %k0, %k1 : (tensor<4xi8>, tensor<4xi8>) -> (tensor<4xi8>)
  return %r0 : tensor<4xi8>
}

func.func @logical_right_shift() -> (tensor<4xi8>)
    attributes {expected = [dense<[1, 126, 77, 0]> : tensor<4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, -3, 77, 5]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %k1 = "tosa.const"() <{values = dense<[7, 1, 0, 3]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %r0 = tosa.logical_right_shift %k0, %k1 : (tensor<4xi8>, tensor<4xi8>) -> (tensor<4xi8>)
  return %r0 : tensor<4xi8>
}

func.func @shift_round_true() -> (tensor<5xi8>)
    attributes {expected = [dense<[-1, -1, 77, 64, 2]> : tensor<5xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, -3, 77, 127, 6]> : tensor<5xi8>}> : () -> tensor<5xi8>
  %k1 = "tosa.const"() <{values = dense<[7, 1, 0, 1, 2]> : tensor<5xi8>}> : () -> tensor<5xi8>
  %r0 = tosa.arithmetic_right_shift %k0, %k1 {round = true} : (tensor<5xi8>, tensor<5xi8>) -> (tensor<5xi8>)
  return %r0 : tensor<5xi8>
}

func.func @shift_round_false() -> (tensor<5xi8>)
    attributes {expected = [dense<[-1, -2, 77, 63, 1]> : tensor<5xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, -3, 77, 127, 6]> : tensor<5xi8>}> : () -> tensor<5xi8>
  %k1 = "tosa.const"() <{values = dense<[7, 1, 0, 1, 2]> : tensor<5xi8>}> : () -> tensor<5xi8>
  %r0 = tosa.arithmetic_right_shift %k0, %k1 {round = false} : (tensor<5xi8>, tensor<5xi8>) -> (tensor<5xi8>)
  return %r0 : tensor<5xi8>
}

func.func @equal() -> (tensor<4xi1>)
    attributes {expected = [dense<[false, false, true, false]> : tensor<4xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, -0.0, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[2.0, 0x7FC00000, 0.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.equal %k0, %k1 : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xi1>)
  return %r0 : tensor<4xi1>
}

func.func @greater() -> (tensor<4xi1>)
    attributes {expected = [dense<[false, false, false, true]> : tensor<4xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, -0.0, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[2.0, 0x7FC00000, 0.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.greater %k0, %k1 : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xi1>)
  return %r0 : tensor<4xi1>
}

func.func @greater_equal() -> (tensor<4xi1>)
    attributes {expected = [dense<[false, false, true, true]> : tensor<4xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, -0.0, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[2.0, 0x7FC00000, 0.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.greater_equal %k0, %k1 : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xi1>)
  return %r0 : tensor<4xi1>
}

func.func @select() -> (tensor<2x2xi8>)
    attributes {expected = [dense<[[59, 64], [-105, -36]]> : tensor<2x2xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %k1 = "tosa.const"() <{values = dense<[[59, 64], [-124, 103]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %k2 = "tosa.const"() <{values = dense<[[-105, -36]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %r0 = tosa.select %k0, %k1, %k2 : (tensor<2x1xi1>, tensor<2x2xi8>, tensor<1x2xi8>) -> (tensor<2x2xi8>)
  return %r0 : tensor<2x2xi8>
}

func.func @mul_i8() -> (tensor<3xi32>)
    attributes {expected = [dense<[16384, -16256, 15]> : tensor<3xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, 127, 5]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %k1 = "tosa.const"() <{values = dense<[-128, -128, 3]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %k2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %k0, %k1, %k2 : (tensor<3xi8>, tensor<3xi8>, tensor<1xi8>) -> (tensor<3xi32>)
  return %r0 : tensor<3xi32>
}

func.func @mul_shift() -> (tensor<4xi32>)
    attributes {expected = [dense<[-4401785, -2004078, 1306681, 6581418]> : tensor<4xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[63501, -48485, -68801, 98110]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %k1 = "tosa.const"() <{values = dense<[-35491, 21163, -9724, 34346]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %k2 = "tosa.const"() <{values = dense<9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %k0, %k1, %k2 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> (tensor<4xi32>)
  return %r0 : tensor<4xi32>
}

func.func @mul_f32() -> (tensor<3xf32>)
    attributes {expected = [dense<[0x7FC00000, -0.0, 4.5]> : tensor<3xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7F800000, -2.0, 1.5]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %k1 = "tosa.const"() <{values = dense<[0.0, 0.0, 3.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %k2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %k0, %k1, %k2 : (tensor<3xf32>, tensor<3xf32>, tensor<1xi8>) -> (tensor<3xf32>)
  return %r0 : tensor<3xf32>
}

func.func @negate() -> (tensor<4xi8>)
    attributes {expected = [dense<[48, -128, -80, -85]> : tensor<4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, 127, 0, 5]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %k1 = "tosa.const"() <{values = dense<-100> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k2 = "tosa.const"() <{values = dense<20> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.negate %k0, %k1, %k2 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<4xi8>)
  return %r0 : tensor<4xi8>
}

func.func @maximum_propagate() -> (tensor<4xf32>)
    attributes {expected = [dense<[0x7FC00000, 0x7FC00000, 0x7FC00000, 3.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7FC00000, 1.0, 0x7FC00000, 2.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, 0x7FC00000, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.maximum %k0, %k1 {nan_mode = PROPAGATE} : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @minimum_propagate() -> (tensor<4xf32>)
    attributes {expected = [dense<[0x7FC00000, 0x7FC00000, 0x7FC00000, 2.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7FC00000, 1.0, 0x7FC00000, 2.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, 0x7FC00000, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.minimum %k0, %k1 {nan_mode = PROPAGATE} : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @clamp_propagate() -> (tensor<4xf32>)
    attributes {expected = [dense<[0x7FC00000, 6.0, -1.0, 0.5]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7FC00000, 0x7F800000, -9.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.clamp %k0 {min_val = -1.0 : f32, max_val = 6.0 : f32, nan_mode = PROPAGATE} : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @reduce_max_propagate() -> (tensor<5x1xf32>)
    attributes {expected = [dense<[[0xFF800000], [0x7FC00000], [0x7FC00000], [0x7F800000], [-3.4028235e+38]]> : tensor<5x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000], [0x7F800000, 0x7F800000], [0xFF800000, -3.40282347E+38]]> : tensor<5x2xf32>}> : () -> tensor<5x2xf32>
  %r0 = tosa.reduce_max %k0 {axis = 1 : i32, nan_mode = PROPAGATE} : (tensor<5x2xf32>) -> (tensor<5x1xf32>)
  return %r0 : tensor<5x1xf32>
}

func.func @reduce_min_propagate() -> (tensor<5x1xf32>)
    attributes {expected = [dense<[[0xFF800000], [0x7FC00000], [0x7FC00000], [0x7F800000], [0xFF800000]]> : tensor<5x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000], [0x7F800000, 0x7F800000], [0xFF800000, -3.40282347E+38]]> : tensor<5x2xf32>}> : () -> tensor<5x2xf32>
  %r0 = tosa.reduce_min %k0 {axis = 1 : i32, nan_mode = PROPAGATE} : (tensor<5x2xf32>) -> (tensor<5x1xf32>)
  return %r0 : tensor<5x1xf32>
}

func.func @argmax_propagate() -> (tensor<5xi32>)
    attributes {expected = [dense<[0, 0, 0, 0, 1]> : tensor<5xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000], [0x7F800000, 0x7F800000], [0xFF800000, -3.40282347E+38]]> : tensor<5x2xf32>}> : () -> tensor<5x2xf32>
  %r0 = tosa.argmax %k0 {axis = 1 : i32, nan_mode = PROPAGATE} : (tensor<5x2xf32>) -> (tensor<5xi32>)
  return %r0 : tensor<5xi32>
}

func.func @max_pool_propagate() -> (tensor<1x1x6x1xf32>)
    attributes {expected = [dense<[[[[0xFF800000], [0xFF800000], [0x7FC00000], [0x7FC00000], [0x7FC00000], [2.0]]]]> : tensor<1x1x6x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[0xFF800000], [0xFF800000], [0x7FC00000], [0x7FC00000], [2.0]]]]> : tensor<1x1x5x1xf32>}> : () -> tensor<1x1x5x1xf32>
  %r0 = tosa.max_pool2d %k0 {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>, nan_mode = PROPAGATE} : (tensor<1x1x5x1xf32>) -> (tensor<1x1x6x1xf32>)
  return %r0 : tensor<1x1x6x1xf32>
}

func.func @maximum_ignore() -> (tensor<4xf32>)
    attributes {expected = [dense<[1.0, 1.0, 0x7FC00000, 3.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7FC00000, 1.0, 0x7FC00000, 2.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, 0x7FC00000, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.maximum %k0, %k1 {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @minimum_ignore() -> (tensor<4xf32>)
    attributes {expected = [dense<[1.0, 1.0, 0x7FC00000, 2.0]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7FC00000, 1.0, 0x7FC00000, 2.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %k1 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, 0x7FC00000, 3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.minimum %k0, %k1 {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @clamp_ignore() -> (tensor<4xf32>)
    attributes {expected = [dense<[-1.0, 6.0, -1.0, 0.5]> : tensor<4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[0x7FC00000, 0x7F800000, -9.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %r0 = tosa.clamp %k0 {min_val = -1.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> (tensor<4xf32>)
  return %r0 : tensor<4xf32>
}

func.func @reduce_max_ignore() -> (tensor<5x1xf32>)
    attributes {expected = [dense<[[0xFF800000], [0xFF800000], [0x7FC00000], [0x7F800000], [-3.4028235e+38]]> : tensor<5x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000], [0x7F800000, 0x7F800000], [0xFF800000, -3.40282347E+38]]> : tensor<5x2xf32>}> : () -> tensor<5x2xf32>
  %r0 = tosa.reduce_max %k0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<5x2xf32>) -> (tensor<5x1xf32>)
  return %r0 : tensor<5x1xf32>
}

func.func @reduce_min_ignore() -> (tensor<5x1xf32>)
    attributes {expected = [dense<[[0xFF800000], [0xFF800000], [0x7FC00000], [0x7F800000], [0xFF800000]]> : tensor<5x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000], [0x7F800000, 0x7F800000], [0xFF800000, -3.40282347E+38]]> : tensor<5x2xf32>}> : () -> tensor<5x2xf32>
  %r0 = tosa.reduce_min %k0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<5x2xf32>) -> (tensor<5x1xf32>)
  return %r0 : tensor<5x1xf32>
}

func.func @argmax_ignore() -> (tensor<5xi32>)
    attributes {expected = [dense<[0, 1, 0, 0, 1]> : tensor<5xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[0xFF800000, 0xFF800000], [0x7FC00000, 0xFF800000], [0x7FC00000, 0x7FC00000], [0x7F800000, 0x7F800000], [0xFF800000, -3.40282347E+38]]> : tensor<5x2xf32>}> : () -> tensor<5x2xf32>
  %r0 = tosa.argmax %k0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<5x2xf32>) -> (tensor<5xi32>)
  return %r0 : tensor<5xi32>
}

func.func @max_pool_ignore() -> (tensor<1x1x6x1xf32>)
    attributes {expected = [dense<[[[[0xFF800000], [0xFF800000], [0xFF800000], [0x7FC00000], [2.0], [2.0]]]]> : tensor<1x1x6x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[0xFF800000], [0xFF800000], [0x7FC00000], [0x7FC00000], [2.0]]]]> : tensor<1x1x5x1xf32>}> : () -> tensor<1x1x5x1xf32>
  %r0 = tosa.max_pool2d %k0 {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 1>, nan_mode = IGNORE} : (tensor<1x1x5x1xf32>) -> (tensor<1x1x6x1xf32>)
  return %r0 : tensor<1x1x6x1xf32>
}

func.func @clamp_i8() -> (tensor<3xi8>)
    attributes {expected = [dense<[-5, 3, 9]> : tensor<3xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, 3, 127]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %r0 = tosa.clamp %k0 {min_val = -5 : i8, max_val = 9 : i8} : (tensor<3xi8>) -> (tensor<3xi8>)
  return %r0 : tensor<3xi8>
}

func.func @cast_f32_i8() -> (tensor<7xi8>)
    attributes {expected = [dense<[0, 2, -2, 127, 127, -128, 127]> : tensor<7xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[0.5, 1.5, -2.5, 300.0, 3.0e9, 0xFF800000, 0x7F800000]> : tensor<7xf32>}> : () -> tensor<7xf32>
  %r0 = tosa.cast %k0 : (tensor<7xf32>) -> (tensor<7xi8>)
  return %r0 : tensor<7xi8>
}

func.func @cast_f16_i8() -> (tensor<6xi8>)
    attributes {expected = [dense<[0, -2, 127, 127, -128, 127]> : tensor<6xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[0.5, -1.5, 300.0, 65504.0, 0xFC00, 0x7C00]> : tensor<6xf16>}> : () -> tensor<6xf16>
  %r0 = tosa.cast %k0 : (tensor<6xf16>) -> (tensor<6xi8>)
  return %r0 : tensor<6xi8>
}

func.func @cast_i8_i1() -> (tensor<3xi1>)
    attributes {expected = [dense<[false, true, true]> : tensor<3xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[0, 2, -128]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %r0 = tosa.cast %k0 : (tensor<3xi8>) -> (tensor<3xi1>)
  return %r0 : tensor<3xi1>
}

func.func @cast_f32_i16() -> (tensor<7xi16>)
    attributes {expected = [dense<[0, 2, -2, 300, 32767, -32768, 32767]> : tensor<7xi16>]} {
  %k0 = "tosa.const"() <{values = dense<[0.5, 1.5, -2.5, 300.0, 3.0e9, 0xFF800000, 0x7F800000]> : tensor<7xf32>}> : () -> tensor<7xf32>
  %r0 = tosa.cast %k0 : (tensor<7xf32>) -> (tensor<7xi16>)
  return %r0 : tensor<7xi16>
}

func.func @cast_f16_i16() -> (tensor<6xi16>)
    attributes {expected = [dense<[0, -2, 300, 32767, -32768, 32767]> : tensor<6xi16>]} {
  %k0 = "tosa.const"() <{values = dense<[0.5, -1.5, 300.0, 65504.0, 0xFC00, 0x7C00]> : tensor<6xf16>}> : () -> tensor<6xf16>
  %r0 = tosa.cast %k0 : (tensor<6xf16>) -> (tensor<6xi16>)
  return %r0 : tensor<6xi16>
}

func.func @cast_i16_i1() -> (tensor<3xi1>)
    attributes {expected = [dense<[false, true, true]> : tensor<3xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[0, 2, -128]> : tensor<3xi16>}> : () -> tensor<3xi16>
  %r0 = tosa.cast %k0 : (tensor<3xi16>) -> (tensor<3xi1>)
  return %r0 : tensor<3xi1>
}

func.func @cast_f32_i32() -> (tensor<7xi32>)
    attributes {expected = [dense<[0, 2, -2, 300, 2147483647, -2147483648, 2147483647]> : tensor<7xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[0.5, 1.5, -2.5, 300.0, 3.0e9, 0xFF800000, 0x7F800000]> : tensor<7xf32>}> : () -> tensor<7xf32>
  %r0 = tosa.cast %k0 : (tensor<7xf32>) -> (tensor<7xi32>)
  return %r0 : tensor<7xi32>
}

func.func @cast_f16_i32() -> (tensor<6xi32>)
    attributes {expected = [dense<[0, -2, 300, 65504, -2147483648, 2147483647]> : tensor<6xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[0.5, -1.5, 300.0, 65504.0, 0xFC00, 0x7C00]> : tensor<6xf16>}> : () -> tensor<6xf16>
  %r0 = tosa.cast %k0 : (tensor<6xf16>) -> (tensor<6xi32>)
  return %r0 : tensor<6xi32>
}

func.func @cast_i32_i1() -> (tensor<3xi1>)
    attributes {expected = [dense<[false, true, true]> : tensor<3xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[0, 2, -128]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %r0 = tosa.cast %k0 : (tensor<3xi32>) -> (tensor<3xi1>)
  return %r0 : tensor<3xi1>
}

func.func @cast_i1_i8() -> (tensor<2xi8>)
    attributes {expected = [dense<[1, 0]> : tensor<2xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %r0 = tosa.cast %k0 : (tensor<2xi1>) -> (tensor<2xi8>)
  return %r0 : tensor<2xi8>
}

func.func @cast_i32_i8() -> (tensor<3xi8>)
    attributes {expected = [dense<[44, 127, 5]> : tensor<3xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[300, -129, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %r0 = tosa.cast %k0 : (tensor<3xi32>) -> (tensor<3xi8>)
  return %r0 : tensor<3xi8>
}

func.func @cast_i8_f32() -> (tensor<3xf32>)
    attributes {expected = [dense<[53.0, 0.0, 108.0]> : tensor<3xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[53, 0, 108]> : tensor<3xi8>}> : () -> tensor<3xi8>
  %r0 = tosa.cast %k0 : (tensor<3xi8>) -> (tensor<3xf32>)
  return %r0 : tensor<3xf32>
}

func.func @cast_f32_f16() -> (tensor<3xf16>)
    attributes {expected = [dense<[0.099975586, 0x7C00, -2048.0]> : tensor<3xf16>]} {
  %k0 = "tosa.const"() <{values = dense<[0.1, 70000.0, -2049.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %r0 = tosa.cast %k0 : (tensor<3xf32>) -> (tensor<3xf16>)
  return %r0 : tensor<3xf16>
}

func.func @reduce_sum() -> (tensor<1x3xi32>)
    attributes {expected = [dense<[[-75393, 32158, 5788]]> : tensor<1x3xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[-71676, 54601, 96187], [-3717, -22443, -90399]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %r0 = tosa.reduce_sum %k0 {axis = 0 : i32} : (tensor<2x3xi32>) -> (tensor<1x3xi32>)
  return %r0 : tensor<1x3xi32>
}

func.func @reduce_product() -> (tensor<2x1xf32>)
    attributes {expected = [dense<[[11.484375], [3.5625]]> : tensor<2x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[1.75, -3.75, -1.75], [0.25, 3.0, 4.75]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %r0 = tosa.reduce_product %k0 {axis = 1 : i32} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  return %r0 : tensor<2x1xf32>
}

func.func @reduce_max_i8() -> (tensor<2x1xi8>)
    attributes {expected = [dense<[[-128], [4]]> : tensor<2x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[-128, -128], [4, -3]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %r0 = tosa.reduce_max %k0 {axis = 1 : i32} : (tensor<2x2xi8>) -> (tensor<2x1xi8>)
  return %r0 : tensor<2x1xi8>
}

func.func @reduce_all() -> (tensor<3x1xi1>)
    attributes {expected = [dense<[[true], [false], [false]]> : tensor<3x1xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[[true, true], [true, false], [false, false]]> : tensor<3x2xi1>}> : () -> tensor<3x2xi1>
  %r0 = tosa.reduce_all %k0 {axis = 1 : i32} : (tensor<3x2xi1>) -> (tensor<3x1xi1>)
  return %r0 : tensor<3x1xi1>
}

func.func @reduce_any() -> (tensor<3x1xi1>)
    attributes {expected = [dense<[[true], [true], [false]]> : tensor<3x1xi1>]} {
  %k0 = "tosa.const"() <{values = dense<[[true, true], [true, false], [false, false]]> : tensor<3x2xi1>}> : () -> tensor<3x2xi1>
  %r0 = tosa.reduce_any %k0 {axis = 1 : i32} : (tensor<3x2xi1>) -> (tensor<3x1xi1>)
  return %r0 : tensor<3x1xi1>
}

func.func @argmax_i8() -> (tensor<2xi32>)
    attributes {expected = [dense<[0, 1]> : tensor<2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[-128, -128, -128], [1, 7, 7]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %r0 = tosa.argmax %k0 {axis = 1 : i32} : (tensor<2x3xi8>) -> (tensor<2xi32>)
  return %r0 : tensor<2xi32>
}

func.func @rescale_single() -> (tensor<8xi8>)
    attributes {expected = [dense<[3, 3, 4, 2, 4, 2, 6, -128]> : tensor<8xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[1, -1, 3, -3, 5, -5, 11, -1000]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %k1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k2 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k4 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %k0, %k1, %k2, %k3, %k4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<8xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<8xi8>)
  return %r0 : tensor<8xi8>
}

func.func @rescale_double() -> (tensor<8xi8>)
    attributes {expected = [dense<[4, 3, 4, 2, 5, 2, 6, -128]> : tensor<8xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[1, -1, 3, -3, 5, -5, 11, -1000]> : tensor<8xi32>}> : () -> tensor<8xi32>
  %k1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k2 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k4 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %k0, %k1, %k2, %k3, %k4 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<8xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<8xi8>)
  return %r0 : tensor<8xi8>
}

func.func @rescale_channels() -> (tensor<2x2xi8>)
    attributes {expected = [dense<[[12, -89], [3, -19]]> : tensor<2x2xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[2882, -4144], [2139, 33]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %k1 = "tosa.const"() <{values = dense<[1509235679, 1143047421]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k2 = "tosa.const"() <{values = dense<[37, 36]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k4 = "tosa.const"() <{values = dense<-20> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %k0, %k1, %k2, %k3, %k4 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<2x2xi8>)
  return %r0 : tensor<2x2xi8>
}

func.func @rescale_scale16() -> (tensor<4xi16>)
    attributes {expected = [dense<[-9896, 3913, 4185, 3519]> : tensor<4xi16>]} {
  %k0 = "tosa.const"() <{values = dense<[-20700, 8185, 8755, 7362]> : tensor<4xi16>}> : () -> tensor<4xi16>
  %k1 = "tosa.const"() <{values = dense<31330> : tensor<1xi16>}> : () -> tensor<1xi16>
  %k2 = "tosa.const"() <{values = dense<16> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %k4 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r0 = tosa.rescale %k0, %k1, %k2, %k3, %k4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi16>, tensor<1xi16>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> (tensor<4xi16>)
  return %r0 : tensor<4xi16>
}

func.func @rescale_from_unsigned() -> (tensor<4xi8>)
    attributes {expected = [dense<[-128, -1, 0, 127]> : tensor<4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[0, 127, -128, -1]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %k1 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %k0, %k1, %k2, %k3, %k4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = false} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<4xi8>)
  return %r0 : tensor<4xi8>
}

func.func @rescale_to_unsigned() -> (tensor<4xi8>)
    attributes {expected = [dense<[-60, -1, 16, -62]> : tensor<4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[0, 127, -128, -1]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %k1 = "tosa.const"() <{values = dense<1509235679> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k2 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<-56> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %k0, %k1, %k2, %k3, %k4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<4xi8>)
  return %r0 : tensor<4xi8>
}

func.func @table_i8() -> (tensor<4xi8>)
    attributes {expected = [dense<[-128, -37, 0, 91]> : tensor<4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[-128, -1, 0, 127]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %k1 = "tosa.const"() <{values = dense<[-128, -91, -54, -17, 20, 57, 94, -125, -88, -51, -14, 23, 60, 97, -122, -85, -48, -11, 26, 63, 100, -119, -82, -45, -8, 29, 66, 103, -116, -79, -42, -5, 32, 69, 106, -113, -76, -39, -2, 35, 72, 109, -110, -73, -36, 1, 38, 75, 112, -107, -70, -33, 4, 41, 78, 115, -104, -67, -30, 7, 44, 81, 118, -101, -64, -27, 10, 47, 84, 121, -98, -61, -24, 13, 50, 87, 124, -95, -58, -21, 16, 53, 90, 127, -92, -55, -18, 19, 56, 93, -126, -89, -52, -15, 22, 59, 96, -123, -86, -49, -12, 25, 62, 99, -120, -83, -46, -9, 28, 65, 102, -117, -80, -43, -6, 31, 68, 105, -114, -77, -40, -3, 34, 71, 108, -111, -74, -37, 0, 37, 74, 111, -108, -71, -34, 3, 40, 77, 114, -105, -68, -31, 6, 43, 80, 117, -102, -65, -28, 9, 46, 83, 120, -99, -62, -25, 12, 49, 86, 123, -96, -59, -22, 15, 52, 89, 126, -93, -56, -19, 18, 55, 92, -127, -90, -53, -16, 21, 58, 95, -124, -87, -50, -13, 24, 61, 98, -121, -84, -47, -10, 27, 64, 101, -118, -81, -44, -7, 30, 67, 104, -115, -78, -41, -4, 33, 70, 107, -112, -75, -38, -1, 36, 73, 110, -109, -72, -35, 2, 39, 76, 113, -106, -69, -32, 5, 42, 79, 116, -103, -66, -29, 8, 45, 82, 119, -100, -63, -26, 11, 48, 85, 122, -97, -60, -23, 14, 51, 88, 125, -94, -57, -20, 17, 54, 91]> : tensor<256xi8>}> : () -> tensor<256xi8>
  %r0 = tosa.table %k0, %k1 : (tensor<4xi8>, tensor<256xi8>) -> (tensor<4xi8>)
  return %r0 : tensor<4xi8>
}

func.func @table_i16() -> (tensor<5xi32>)
    attributes {expected = [dense<[-12672, -4266, -4352, -5104, -4892]> : tensor<5xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[-32768, -1, 0, 1000, 32767]> : tensor<5xi16>}> : () -> tensor<5xi16>
  %k1 = "tosa.const"() <{values = dense<[-99, -98, -95, -90, -83, -74, -63, -50, -35, -18, 1, 22, 45, 70, 97, -73, -42, -9, 26, 63, -97, -56, -13, 32, 79, -71, -20, 33, 88, -54, 5, 66, -70, -5, 62, -68, 3, 76, -48, 29, -91, -10, 73, -41, 46, -64, 27, -79, 16, -86, 13, -85, 18, -76, 31, -59, 52, -34, 81, -1, -81, 40, -36, 89, 17, -53, 78, 12, -52, 85, 25, -33, -89, 56, 4, -46, -94, 59, 15, -27, -67, 94, 58, 24, -8, -38, -66, -92, 83, 61, 41, 23, 7, -7, -19, -29, -37, -43, -47, -49, -49, -47, -43, -37, -29, -19, -7, 7, 23, 41, 61, 83, -92, -66, -38, -8, 24, 58, 94, -67, -27, 15, 59, -94, -46, 4, 56, -89, -33, 25, 85, -52, 12, 78, -53, 17, 89, -36, 40, -81, -1, 81, -34, 52, -59, 31, -76, 18, -85, 13, -86, 16, -79, 27, -64, 46, -41, 73, -10, -91, 29, -48, 76, 3, -68, 62, -5, -70, 66, 5, -54, 88, 33, -20, -71, 79, 32, -13, -56, -97, 63, 26, -9, -42, -73, 97, 70, 45, 22, 1, -18, -35, -50, -63, -74, -83, -90, -95, -98, -99, -98, -95, -90, -83, -74, -63, -50, -35, -18, 1, 22, 45, 70, 97, -73, -42, -9, 26, 63, -97, -56, -13, 32, 79, -71, -20, 33, 88, -54, 5, 66, -70, -5, 62, -68, 3, 76, -48, 29, -91, -10, 73, -41, 46, -64, 27, -79, 16, -86, 13, -85, 18, -76, 31, -59, 52, -34, 81, -1, -81, 40, -36, 89, 17, -53, 78, 12, -52, 85, 25, -33, -89, 56, 4, -46, -94, 59, 15, -27, -67, 94, 58, 24, -8, -38, -66, -92, 83, 61, 41, 23, 7, -7, -19, -29, -37, -43, -47, -49, -49, -47, -43, -37, -29, -19, -7, 7, 23, 41, 61, 83, -92, -66, -38, -8, 24, 58, 94, -67, -27, 15, 59, -94, -46, 4, 56, -89, -33, 25, 85, -52, 12, 78, -53, 17, 89, -36, 40, -81, -1, 81, -34, 52, -59, 31, -76, 18, -85, 13, -86, 16, -79, 27, -64, 46, -41, 73, -10, -91, 29, -48, 76, 3, -68, 62, -5, -70, 66, 5, -54, 88, 33, -20, -71, 79, 32, -13, -56, -97, 63, 26, -9, -42, -73, 97, 70, 45, 22, 1, -18, -35, -50, -63, -74, -83, -90, -95, -98, -99, -98, -95, -90, -83, -74, -63, -50, -35, -18, 1, 22, 45, 70, 97, -73, -42, -9, 26, 63, -97, -56, -13, 32, 79, -71, -20, 33, 88, -54, 5, 66, -70, -5, 62, -68, 3, 76, -48, 29, -91, -10, 73, -41, 46, -64, 27, -79, 16, -86, 13, -85, 18, -76, 31, -59, 52, -34, 81, -1, -81, 40, -36, 89, 17, -53, 78, 12, -52, 85, 25, -33, -89, 56, 4, -46, -94, 59, 15, -27, -67, 94, 58, 24, -8, -38, -66, -92, 83, 61, 41, 23, 7, -7, -19, -29, -37, -43, -47, -49, -49, -47, -43, -37, -29, -19, -7, 7, 23, 41, 61, 83, -92, -66, -38]> : tensor<513xi16>}> : () -> tensor<513xi16>
  %r0 = tosa.table %k0, %k1 : (tensor<5xi16>, tensor<513xi16>) -> (tensor<5xi32>)
  return %r0 : tensor<5xi32>
}

func.func @conv2d_i8() -> (tensor<1x2x3x2xi32>)
    attributes {expected = [dense<[[[[66386, -81869], [63575, -82670], [61346, -86699]], [[66599, -72168], [59527, -96187], [50897, -75116]]]]> : tensor<1x2x3x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[-38], [-88], [-52]], [[30], [119], [-46]], [[-104], [-87], [79]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %k1 = "tosa.const"() <{values = dense<[[[[-112], [-7]], [[48], [0]]], [[[105], [87]], [[-54], [-100]]]]> : tensor<2x2x2x1xi8>}> : () -> tensor<2x2x2x1xi8>
  %k2 = "tosa.const"() <{values = dense<[67331, -91424]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k3 = "tosa.const"() <{values = dense<17> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<-9> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv2d %k0, %k1, %k2, %k3, %k4 {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 1>} : (tensor<1x3x3x1xi8>, tensor<2x2x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x3x2xi32>)
  return %r0 : tensor<1x2x3x2xi32>
}

func.func @conv2d_f16() -> (tensor<1x2x2x2xf16>)
    attributes {expected = [dense<[[[[-8.25, -3.875], [20.75, 21.5625]], [[-9.25, -1.0], [-24.0, -22.875]]]]> : tensor<1x2x2x2xf16>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[2.75, 0.25], [-1.75, -3.0]], [[4.0, -3.0], [5.0, 1.5]]]]> : tensor<1x2x2x2xf16>}> : () -> tensor<1x2x2x2xf16>
  %k1 = "tosa.const"() <{values = dense<[[[[-3.5, -2.5]], [[1.75, 0.75]]], [[[-2.75, -4.25]], [[1.5, -0.5]]]]> : tensor<2x2x1x2xf16>}> : () -> tensor<2x2x1x2xf16>
  %k2 = "tosa.const"() <{values = dense<[-2.75]> : tensor<1xf16>}> : () -> tensor<1xf16>
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %k4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r0 = tosa.conv2d %k0, %k1, %k2, %k3, %k4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xf16>, tensor<2x2x1x2xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> (tensor<1x2x2x2xf16>)
  return %r0 : tensor<1x2x2x2xf16>
}

func.func @conv3d() -> (tensor<1x2x2x1x2xi32>)
    attributes {expected = [dense<[[[[[-54694, -66177]], [[-66267, -58842]]], [[[-54851, -59738]], [[-34155, -72883]]]]]> : tensor<1x2x2x1x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[[104], [-42]], [[104], [121]]], [[[34], [117]], [[12], [21]]]]]> : tensor<1x2x2x2x1xi8>}> : () -> tensor<1x2x2x2x1xi8>
  %k1 = "tosa.const"() <{values = dense<[[[[[112], [78]]], [[[-53], [-71]]]], [[[[65], [-37]]], [[[127], [45]]]]]> : tensor<2x2x1x2x1xi8>}> : () -> tensor<2x2x1x2x1xi8>
  %k2 = "tosa.const"() <{values = dense<[-52784, -76635]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k3 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv3d %k0, %k1, %k2, %k3, %k4 {acc_type = i32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 1, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x2x2x1xi8>, tensor<2x2x1x2x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x2x1x2xi32>)
  return %r0 : tensor<1x2x2x1x2xi32>
}

func.func @depthwise() -> (tensor<1x2x2x4xi32>)
    attributes {expected = [dense<[[[[48893, -39404, -16583, 77842], [46012, -36724, -3101, 65965]], [[47462, -21668, -1147, 64604], [45540, -28467, -22869, 81330]]]]> : tensor<1x2x2x4xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[123, 11], [56, -96]], [[54, -111], [28, 58]]]]> : tensor<1x2x2x2xi8>}> : () -> tensor<1x2x2x2xi8>
  %k1 = "tosa.const"() <{values = dense<[[[[15, 120], [7, 22]]], [[[46, -37], [-123, 114]]]]> : tensor<2x1x2x2xi8>}> : () -> tensor<2x1x2x2xi8>
  %k2 = "tosa.const"() <{values = dense<[43389, -34284, -14567, 76066]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %k3 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.depthwise_conv2d %k0, %k1, %k2, %k3, %k4 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xi8>, tensor<2x1x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x2x4xi32>)
  return %r0 : tensor<1x2x2x4xi32>
}

func.func @transposed() -> (tensor<1x2x4x1xi32>)
    attributes {expected = [dense<[[[[-8239], [-7059], [485], [1176]], [[-8239], [-7489], [-4494], [-4089]]]]> : tensor<1x2x4x1xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[12], [109]], [[19], [54]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %k1 = "tosa.const"() <{values = dense<[[[[50], [12]], [[48], [81]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %k2 = "tosa.const"() <{values = dense<[-8239]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k3 = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.transpose_conv2d %k0, %k1, %k2, %k3, %k4 {acc_type = i32, out_pad = array<i64: -1, 0, 1, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x4x1xi32>)
  return %r0 : tensor<1x2x4x1xi32>
}

func.func @transposed_strided() -> (tensor<1x4x6x1xi32>)
    attributes {expected = [dense<[[[[83628], [83056], [81252], [75960], [77234], [81252]], [[82352], [78656], [81252], [78802], [87034], [81252]], [[73144], [78246], [81252], [90710], [81417], [81252]], [[79902], [84438], [81252], [80277], [83553], [81252]]]]> : tensor<1x4x6x1xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[-40], [102]], [[58], [43]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %k1 = "tosa.const"() <{values = dense<[[[[-56], [-43]], [[-27], [57]], [[116], [16]]]]> : tensor<1x3x2x1xi8>}> : () -> tensor<1x3x2x1xi8>
  %k2 = "tosa.const"() <{values = dense<[81252]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k3 = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k4 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.transpose_conv2d %k0, %k1, %k2, %k3, %k4 {acc_type = i32, out_pad = array<i64: 0, -1, 0, 1>, stride = array<i64: 2, 3>} : (tensor<1x2x2x1xi8>, tensor<1x3x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x4x6x1xi32>)
  return %r0 : tensor<1x4x6x1xi32>
}

func.func @matmul() -> (tensor<1x2x2xi32>)
    attributes {expected = [dense<[[[-18723, 17129], [-38237, 5189]]]> : tensor<1x2x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[-88, 85, -41], [87, 26, 10]]]> : tensor<1x2x3xi8>}> : () -> tensor<1x2x3xi8>
  %k1 = "tosa.const"() <{values = dense<[[[-114, -28], [-47, 97], [-36, -16]]]> : tensor<1x3x2xi8>}> : () -> tensor<1x3x2xi8>
  %k2 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.matmul %k0, %k1, %k2, %k3 : (tensor<1x2x3xi8>, tensor<1x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x2xi32>)
  return %r0 : tensor<1x2x2xi32>
}

func.func @max_pool_i8() -> (tensor<1x2x2x1xi8>)
    attributes {expected = [dense<[[[[-36], [113]], [[-13], [34]]]]> : tensor<1x2x2x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[-36], [-107], [113]], [[-13], [-44], [-101]], [[-60], [-72], [34]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %r0 = tosa.max_pool2d %k0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>} : (tensor<1x3x3x1xi8>) -> (tensor<1x2x2x1xi8>)
  return %r0 : tensor<1x2x2x1xi8>
}

func.func @avg_pool_i8() -> (tensor<1x4x3x1xi8>)
    attributes {expected = [dense<[[[[-46], [32], [35]], [[-83], [4], [61]], [[-42], [19], [33]], [[-40], [13], [32]]]]> : tensor<1x4x3x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[-36], [119], [-29]], [[-110], [84], [110]], [[51], [66], [-92]]]]> : tensor<1x3x3x1xi8>}> : () -> tensor<1x3x3x1xi8>
  %k1 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k2 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.avg_pool2d %k0, %k1, %k2 {acc_type = i32, kernel = array<i64: 3, 2>, stride = array<i64: 1, 1>, pad = array<i64: 2, 1, 1, 0>} : (tensor<1x3x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x4x3x1xi8>)
  return %r0 : tensor<1x4x3x1xi8>
}

func.func @avg_pool_f32() -> (tensor<1x2x2x1xf32>)
    attributes {expected = [dense<[[[[-0.4375], [-1.875]], [[-0.4375], [-1.875]]]]> : tensor<1x2x2x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[4.25], [-1.75], [-1.25]], [[0.75], [-5.0], [0.5]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.avg_pool2d %k0, %k1, %k2 {acc_type = f32, kernel = array<i64: 3, 3>, stride = array<i64: 1, 2>, pad = array<i64: 1, 1, 1, 1>} : (tensor<1x2x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x2x2x1xf32>)
  return %r0 : tensor<1x2x2x1xf32>
}

func.func @resize_bilinear_i8() -> (tensor<1x4x4x1xi32>)
    attributes {expected = [dense<[[[[948], [948], [428], [168]], [[954], [954], [262], [-84]], [[966], [966], [-70], [-588]], [[972], [972], [-236], [-840]]]]> : tensor<1x4x4x1xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[79], [14]], [[81], [-70]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %k1 = tosa.const_shape {values = dense<[4, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = BILINEAR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x1xi32>)
  return %r0 : tensor<1x4x4x1xi32>
}

func.func @resize_bilinear_f32() -> (tensor<1x4x4x1xf32>)
    attributes {expected = [dense<[[[[3.7499998], [3.75], [1.7499999], [0.75]], [[1.6875], [1.6875], [1.5625], [1.5]], [[-2.4374998], [-2.4375], [1.1875001], [3.0]], [[-4.4999995], [-4.5], [1.0000001], [3.75]]]]> : tensor<1x4x4x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[3.75], [0.75]], [[-4.5], [3.75]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %k1 = tosa.const_shape {values = dense<[4, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x1xf32>)
  return %r0 : tensor<1x4x4x1xf32>
}

func.func @resize_bilinear_row() -> (tensor<1x2x3x1xi32>)
    attributes {expected = [dense<[[[[104], [-108], [-320]], [[104], [-108], [-320]]]]> : tensor<1x2x3x1xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[26], [-80]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %k1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = BILINEAR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x2x3x1xi32>)
  return %r0 : tensor<1x2x3x1xi32>
}

func.func @resize_nearest_i8() -> (tensor<1x4x4x1xi8>)
    attributes {expected = [dense<[[[[23], [23], [45], [45]], [[23], [23], [45], [45]], [[22], [22], [52], [52]], [[22], [22], [52], [52]]]]> : tensor<1x4x4x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[23], [45]], [[22], [52]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %k1 = tosa.const_shape {values = dense<[4, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x1xi8>)
  return %r0 : tensor<1x4x4x1xi8>
}

func.func @resize_nearest_f32() -> (tensor<1x4x4x1xf32>)
    attributes {expected = [dense<[[[[-3.0], [-3.0], [1.5], [1.5]], [[-3.0], [-3.0], [1.5], [1.5]], [[1.5], [1.5], [4.0], [4.0]], [[1.5], [1.5], [4.0], [4.0]]]]> : tensor<1x4x4x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[-3.0], [1.5]], [[1.5], [4.0]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %k1 = tosa.const_shape {values = dense<[4, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x4x1xf32>)
  return %r0 : tensor<1x4x4x1xf32>
}

func.func @resize_nearest_row() -> (tensor<1x2x3x1xi8>)
    attributes {expected = [dense<[[[[61], [111], [111]], [[61], [111], [111]]]]> : tensor<1x2x3x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[61], [111]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %k1 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x2x3x1xi8>)
  return %r0 : tensor<1x2x3x1xi8>
}

func.func @resize_pixel() -> (tensor<1x2x1x2xi32>)
    attributes {expected = [dense<[[[[-336, -288]], [[-336, -288]]]]> : tensor<1x2x1x2xi32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[-56, -48]]]]> : tensor<1x1x1x2xi8>}> : () -> tensor<1x1x1x2xi8>
  %k1 = tosa.const_shape {values = dense<[3, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = BILINEAR} : (tensor<1x1x1x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x2x1x2xi32>)
  return %r0 : tensor<1x2x1x2xi32>
}

func.func @resize_infinity() -> (tensor<1x1x4x1xf32>)
    attributes {expected = [dense<[[[[0x7F800000], [0x7F800000], [0x7F800000], [0x7F800000]]]]> : tensor<1x1x4x1xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[[0x7F800000], [0x7F800000]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
  %k1 = tosa.const_shape {values = dense<[2, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k3 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %k0, %k1, %k2, %k3 {mode = NEAREST_NEIGHBOR} : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x1x4x1xf32>)
  return %r0 : tensor<1x1x4x1xf32>
}

func.func @rfft() -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
    attributes {expected = [dense<[[[7.75, -6.0, 14.25], [16.25, 6.9999995, -4.25]]]> : tensor<1x2x3xf32>, dense<[[[0.0, 0.75, 0.0], [0.0, 2.25, 0.0]]]> : tensor<1x2x3xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[4.5, 1.0, 4.0, 2.5], [-2.0, -3.0, 4.5, -3.75]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %r0, %r1 = tosa.rfft2d %k0 : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %r0, %r1 : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}

func.func @fft_inverse_true() -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
    attributes {expected = [dense<[[[5.25, -4.4999995, 7.25, -5.9999995], [-19.25, 11.5, 12.75, -2.9999995]]]> : tensor<1x2x4xf32>, dense<[[[9.25, -9.5, 0.7500001, -7.5], [3.2499988, -8.999999, -4.2499986, -4.9999986]]]> : tensor<1x2x4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[0.5, -5.0, 1.0, -3.5], [0.0, 4.0, 4.75, 3.5]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %k1 = "tosa.const"() <{values = dense<[[[-2.75, 0.0, 5.0, 4.0], [1.0, 1.75, 1.75, -1.5]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %r0, %r1 = tosa.fft2d %k0, %k1 {inverse = true} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %r0, %r1 : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}

func.func @fft_inverse_false() -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
    attributes {expected = [dense<[[[13.25, -7.0, 8.25, 0.4999998], [-1.7499995, 9.000001, 1.2499993, -1.500001]]]> : tensor<1x2x4xf32>, dense<[[[-3.0, 6.250001, 9.5, -10.75], [4.000001, -10.75, -3.4999998, 0.2499981]]]> : tensor<1x2x4xf32>]} {
  %k0 = "tosa.const"() <{values = dense<[[[2.75, -0.5, 2.5, 1.0], [1.0, -2.5, 4.5, 4.5]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %k1 = "tosa.const"() <{values = dense<[[[-1.0, -0.25, 2.75, -1.0], [1.5, -4.75, 0.0, -0.25]]]> : tensor<1x2x4xf32>}> : () -> tensor<1x2x4xf32>
  %r0, %r1 = tosa.fft2d %k0, %k1 {inverse = false} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %r0, %r1 : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}

func.func @gather() -> (tensor<2x2x1xi8>)
    attributes {expected = [dense<[[[-55], [123]], [[-116], [-116]]]> : tensor<2x2x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[123], [18], [-55]], [[116], [-116], [-66]]]> : tensor<2x3x1xi8>}> : () -> tensor<2x3x1xi8>
  %k1 = "tosa.const"() <{values = dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %r0 = tosa.gather %k0, %k1 : (tensor<2x3x1xi8>, tensor<2x2xi32>) -> (tensor<2x2x1xi8>)
  return %r0 : tensor<2x2x1xi8>
}

func.func @scatter() -> (tensor<1x3x2xi8>)
    attributes {expected = [dense<[[[12, -4], [22, -108], [-122, 117]]]> : tensor<1x3x2xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[99, -3], [22, -108], [-59, 72]]]> : tensor<1x3x2xi8>}> : () -> tensor<1x3x2xi8>
  %k1 = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %k2 = "tosa.const"() <{values = dense<[[[-122, 117], [12, -4]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %r0 = tosa.scatter %k0, %k1, %k2 : (tensor<1x3x2xi8>, tensor<1x2xi32>, tensor<1x2x2xi8>) -> (tensor<1x3x2xi8>)
  return %r0 : tensor<1x3x2xi8>
}

func.func @reshape() -> (tensor<3x1x2xi8>)
    attributes {expected = [dense<[[[114, -110]], [[-3, 122]], [[9, -49]]]> : tensor<3x1x2xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[114, -110, -3], [122, 9, -49]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %k1 = tosa.const_shape {values = dense<[3, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.reshape %k0, %k1 : (tensor<2x3xi8>, !tosa.shape<3>) -> (tensor<3x1x2xi8>)
  return %r0 : tensor<3x1x2xi8>
}

func.func @reverse() -> (tensor<2x3xi8>)
    attributes {expected = [dense<[[124, 22, 18], [-120, -68, 115]]> : tensor<2x3xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[18, 22, 124], [115, -68, -120]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %r0 = tosa.reverse %k0 {axis = 1 : i32} : (tensor<2x3xi8>) -> (tensor<2x3xi8>)
  return %r0 : tensor<2x3xi8>
}

func.func @tile() -> (tensor<4x4xi8>)
    attributes {expected = [dense<[[-64, 25, -64, 25], [16, 44, 16, 44], [-64, 25, -64, 25], [16, 44, 16, 44]]> : tensor<4x4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[-64, 25], [16, 44]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %k1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.tile %k0, %k1 : (tensor<2x2xi8>, !tosa.shape<2>) -> (tensor<4x4xi8>)
  return %r0 : tensor<4x4xi8>
}

func.func @transpose() -> (tensor<3x2x1xi8>)
    attributes {expected = [dense<[[[23], [51]], [[-115], [56]], [[109], [-61]]]> : tensor<3x2x1xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[[23, -115, 109]], [[51, 56, -61]]]> : tensor<2x1x3xi8>}> : () -> tensor<2x1x3xi8>
  %r0 = tosa.transpose %k0 {perms = array<i32: 2, 0, 1>} : (tensor<2x1x3xi8>) -> (tensor<3x2x1xi8>)
  return %r0 : tensor<3x2x1xi8>
}

func.func @slice() -> (tensor<2x2xi8>)
    attributes {expected = [dense<[[105, -73], [-121, 91]]> : tensor<2x2xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[-110, -127, 1], [105, -73, -31], [-121, 91, 90]]> : tensor<3x3xi8>}> : () -> tensor<3x3xi8>
  %k1 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k2 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.slice %k0, %k1, %k2 : (tensor<3x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<2x2xi8>)
  return %r0 : tensor<2x2xi8>
}

func.func @pad() -> (tensor<2x4xi8>)
    attributes {expected = [dense<[[-7, -7, -7, -7], [118, 69, -7, -7]]> : tensor<2x4xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[118, 69]]> : tensor<1x2xi8>}> : () -> tensor<1x2xi8>
  %k1 = tosa.const_shape {values = dense<[1, 0, 0, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k2 = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.pad %k0, %k1, %k2 : (tensor<1x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> (tensor<2x4xi8>)
  return %r0 : tensor<2x4xi8>
}

func.func @concat() -> (tensor<2x3xi8>)
    attributes {expected = [dense<[[115, -28, 23], [72, 110, -95]]> : tensor<2x3xi8>]} {
  %k0 = "tosa.const"() <{values = dense<[[115], [72]]> : tensor<2x1xi8>}> : () -> tensor<2x1xi8>
  %k1 = "tosa.const"() <{values = dense<[[-28, 23], [110, -95]]> : tensor<2x2xi8>}> : () -> tensor<2x2xi8>
  %r0 = tosa.concat %k0, %k1 {axis = 1 : i32} : (tensor<2x1xi8>, tensor<2x2xi8>) -> (tensor<2x3xi8>)
  return %r0 : tensor<2x3xi8>
}
