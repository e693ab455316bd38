// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt --canonicalize %s | pyopt-run - | FileCheck %s

func.func @main() -> (f64, f32, bf16, f32, f32, f32, f8E8M0FNU, f32) {
  // CHECK: result 0: f64 = -4.930380657631324e-32
  %above = arith.constant 1.0000000000000002 : f64
  %below = arith.constant 0.9999999999999998 : f64
  %minus_one = arith.constant -1.0 : f64
  %fused = math.fma %above, %below, %minus_one : f64

  // The product lies halfway between two floats, and the addend is too small for f64 to notice.
  // CHECK: result 1: f32 = 1.0004884
  %factor = arith.constant 1.000244140625 : f32
  %tiny = arith.constant 1.0e-30 : f32
  %tie = math.fma %factor, %factor, %tiny : f32

  // CHECK: result 2: bf16 = 1.1619287e+18
  %long = arith.constant 1157425104234217473 : i64
  %once = arith.sitofp %long : i64 to bf16
  // CHECK: result 3: f32 = 1.2676508e+30
  %longer = arith.constant 1267650675786093127411026624513 : i128
  %wide = arith.sitofp %longer : i128 to f32

  // CHECK: result 4: f32 = 1.5
  // CHECK: result 5: f32 = 1.5
  %signalling = arith.constant 0x7F800001 : f32
  %x = arith.constant 1.5 : f32
  %max = arith.maxnumf %signalling, %x : f32
  %min = arith.minnumf %x, %signalling : f32

  // CHECK: result 6: f8E8M0FNU = 5.877472e-39
  %least = arith.constant 0x00 : f8E8M0FNU
  %square = arith.mulf %least, %least : f8E8M0FNU

  // CHECK: result 7: f32 = 1.5
  %low = arith.constant 1.0 : f32
  %high = arith.constant 2.0 : f32
  %clamped = math.clampf %x to [%low, %high] : f32
  return %fused, %tie, %once, %wide, %max, %min, %square, %clamped
      : f64, f32, bf16, f32, f32, f32, f8E8M0FNU, f32
}
