// REQUIRES: pyopt
// RUN: pyopt --load-pass-plugin=%S/Inputs/clock.py %s --lower-to-llvm | FileCheck %s
// RUN: pyopt --load-pass-plugin=%S/Inputs/clock.py %s --convert-to-llvm=filter-dialects=clock \
// RUN:   | FileCheck %s --check-prefix=ALONE

// CHECK: llvm.func @clock() -> i64
// CHECK: llvm.func @since(%[[START:.*]]: i64) -> i64
// CHECK: %[[NOW:.*]] = llvm.call @clock()
// CHECK: llvm.sub %[[NOW]], %[[START]] : i64
// ALONE: func.func @since
// ALONE: llvm.call @clock()
// ALONE: arith.subi
func.func @since(%start: !clock.ticks) -> i64 {
  %now = clock.now : !clock.ticks
  %r = clock.elapsed %start to %now : (!clock.ticks, !clock.ticks) -> i64
  return %r : i64
}
