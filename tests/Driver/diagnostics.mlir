// RUN: not pyopt %s --split-input-file 2>&1 > %t | FileCheck %s --strict-whitespace
// RUN: not pyopt %s --split-input-file --mlir-print-op-on-diagnostic=false 2>&1 \
// RUN:   | FileCheck %s --check-prefix=QUIET
// QUIET-NOT: see current operation

func.func @tab_and_current_operation(%x: i32) {
	return %x : i32
}
// CHECK: diagnostics.mlir:7:2: error: 'func.return' op has 1 operands
// CHECK-NEXT: {{^        return %x : i32$}}
// CHECK-NEXT: {{^        \^$}}
// CHECK-NEXT: diagnostics.mlir:7:2: note: see current operation: "func.return"(%arg0) : (i32) -> ()

// -----

func.func @call_stack(%x: i32) {
  return %x : i32 loc(callsite("layer.py":3:4 at "model.py":10:2))
}
// CHECK-NEXT: layer.py:3:4: error: 'func.return' op
// CHECK-NEXT: model.py:10:2: note: called from

// -----

func.func @no_file(%x: i32) {
  return %x : i32 loc("last")
}
// CHECK: <unknown>:0: error: loc("last"): 'func.return' op
