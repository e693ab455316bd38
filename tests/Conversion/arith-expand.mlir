// REQUIRES: pyopt
// RUN: pyopt %s '--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1' -o %t
// RUN: FileCheck %s < %t
// RUN: pyopt-run %s --same-as %t

// CHECK-NOT: {{ceildiv|floordiv|arith.max|arith.min|truncf|extf}}

!ints = tensor<6xi8>
func.func @integers() -> (!ints, !ints, !ints, !ints) {
  %opposite = arith.constant dense<[-7, 7, -7, 7, 0, -128]> : !ints
  %zero = arith.constant dense<0> : !ints
  %a = arith.subi %zero, %opposite : !ints
  %b = arith.constant dense<[2, 2, -2, -2, 3, 3]> : !ints
  %0 = arith.ceildivsi %a, %b : !ints
  %1 = arith.floordivsi %a, %b : !ints
  %2 = arith.ceildivui %a, %b : !ints
  %3 = arith.maxui %a, %b : !ints
  return %0, %1, %2, %3 : !ints, !ints, !ints, !ints
}

!floats = tensor<12xf32>
func.func @floats() -> (!floats, !floats, !floats, !floats, f32) {
  %halves = arith.constant dense<[0.125, 0.15, 0.375, 0.625, 0.875, 1.25, 1.75, 2.5, 2.75, -1.25,
                                  0.501953125, 0.505859375]> : !floats
  %x = arith.addf %halves, %halves : !floats
  %nan = arith.constant dense<0x7FC00000> : !floats
  %0 = arith.maximumf %x, %nan : !floats
  %1 = arith.minnumf %nan, %x : !floats
  %bf16 = arith.truncf %x : !floats to tensor<12xbf16>
  %2 = arith.extf %bf16 : tensor<12xbf16> to !floats
  %f4 = arith.truncf %x : !floats to tensor<12xf4E2M1FN>
  %3 = arith.extf %f4 : tensor<12xf4E2M1FN> to !floats
  %four = arith.constant 4.0 : f32
  %eight = arith.addf %four, %four : f32
  %f8 = arith.truncf %eight : f32 to f8E8M0FNU
  %4 = arith.extf %f8 : f8E8M0FNU to f32
  return %0, %1, %2, %3, %4 : !floats, !floats, !floats, !floats, f32
}
