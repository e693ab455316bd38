// REQUIRES: pyopt
// DEFINE: %{run} = %python %S/Inputs/status.py pyopt-run
// RUN: pyopt-run %s --entry make --output %t.a.npy --output %t.b.npy
// RUN: pyopt-run - --input %t.a.npy --input %t.b.npy < %s | FileCheck %s
// RUN: pyopt-run %s --same-as %s --input %t.a.npy --input %t.b.npy | FileCheck %s --check-prefix=SAME
// RUN: %{run} %s --input %t.a.npy | FileCheck %s --check-prefixes=COUNT,FAILS
// RUN: %{run} %s --input %t.b.npy --input %t.b.npy | FileCheck %s --check-prefixes=SHAPE,FAILS
// RUN: %{run} %s --input %s --input %s | FileCheck %s --check-prefixes=FORMAT,FAILS
// RUN: %{run} %s --entry make --output %t.a.npy | FileCheck %s --check-prefixes=OUTPUTS,FAILS
// RUN: %{run} %s --entry other | FileCheck %s --check-prefixes=ENTRY,FAILS
// RUN: %{run} %t.absent | FileCheck %s --check-prefixes=ABSENT,FAILS
// RUN: %{run} %s --trials 0 | FileCheck %s --check-prefixes=USAGE,FAILS
// RUN: %{run} - --input - --input %t.b.npy < %s | FileCheck %s --check-prefixes=STDIN,FAILS
// RUN: %{run} %s --entry make --output %t.c.npy --output %t.c.npy | FileCheck %s --check-prefixes=TWICE,FAILS
// RUN: rm -f %t.c.npy
// RUN: %{run} %s --entry make --output %t.c.npy --output %t.absent/d.npy | FileCheck %s --check-prefixes=UNWRITABLE,FAILS
// RUN: %{run} %s --input %t.c.npy --input %t.b.npy | FileCheck %s --check-prefixes=ABSENT,FAILS

// CHECK: result 0: tensor<2xbf16> = [4.5, -6.0]
// SAME: @main agrees: 2 elements in 1 run
// COUNT: pyopt-run: @main takes 2 arguments, not 1
// SHAPE: pyopt-run: argument 0 of @main is 'tensor<?xbf16>', but the array has the shape ()
// FORMAT: is not a .npy file of numbers
// OUTPUTS: pyopt-run: give --output once for each result: @make has 2
// ENTRY: pyopt-run: there is no function @other to run: choose one of @make, @main
// ABSENT: pyopt-run: cannot open input file
// USAGE: pyopt-run: Invalid value for '--trials'
// STDIN: pyopt-run: only one file can be standard input
// TWICE: pyopt-run: each --output needs a file of its own
// UNWRITABLE: pyopt-run: cannot open output file
// FAILS: status 2

func.func @make() -> (tensor<2xbf16>, i8) {
  %weights = arith.constant dense_resource<weights> : tensor<2xbf16>
  %scale = arith.constant 3 : i8
  return %weights, %scale : tensor<2xbf16>, i8
}

func.func @main(%x: tensor<?xbf16>, %n: i8) -> tensor<?xbf16> {
  %scale = arith.sitofp %n : i8 to bf16
  %r = linalg.map ins(%x : tensor<?xbf16>) outs(%x : tensor<?xbf16>) (%in: bf16, %out: bf16) {
    %product = arith.mulf %in, %scale : bf16
    linalg.yield %product : bf16
  }
  return %r : tensor<?xbf16>
}

{-# dialect_resources: { builtin: { weights: "0x02000000C03F00C0" } } #-}
