// REQUIRES: pyopt
// RUN: pyopt %s --check-semantics --canonicalize --cse | FileCheck %s --check-prefix=KEPT
// RUN: not pyopt %s --load-pass-plugin=%S/Inputs/plugin.py --check-semantics --cse --wrong-pattern 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PATTERN
// RUN: not pyopt %s --load-pass-plugin=%S/Inputs/plugin.py --check-semantics \
// RUN:   -p 'builtin.module(func.func(wrong-pattern))' 2>&1 | FileCheck %s --check-prefix=PATTERN
// RUN: not pyopt %s --load-pass-plugin=%S/Inputs/plugin.py --check-semantics --wrong-edit 2>&1 \
// RUN:   | FileCheck %s --check-prefix=EDIT

// KEPT: func.func @difference

// PATTERN-NOT: @double computes
// PATTERN: error: the pass wrong-pattern changes what @difference computes: result 0 at [{{.*}}] is {{.*}} before, and {{.*}} after
// PATTERN: note: the first rewrite to change a value is subtraction_is_addition, on this 'arith.subi' (rewrite {{[0-9]+}} of {{[0-9]+}})
// PATTERN-NEXT: %wrong = arith.subi

// EDIT: error: the pass wrong-edit changes what @difference computes
// EDIT: note: no pattern or fold is to blame

func.func @double(%x: tensor<?xi32>) -> tensor<?xi32> {
  %sum = arith.addi %x, %x : tensor<?xi32>
  return %sum : tensor<?xi32>
}

func.func @difference(%x: tensor<?xi32>, %y: tensor<?xi32>) -> tensor<?xi32> {
  %a = arith.andi %x, %x : tensor<?xi32>
  %b = func.call @double(%a) : (tensor<?xi32>) -> tensor<?xi32>
  %wrong = arith.subi %b, %y : tensor<?xi32>
  %c = arith.ori %wrong, %wrong : tensor<?xi32>
  return %c : tensor<?xi32>
}
