// REQUIRES: pyopt
// DEFINE: %{opt} = pyopt --load-pass-plugin=%S/Inputs/plugin.py

// RUN: pyopt %s --find-squares=widths=8,16 --load-pass-plugin %S/Inputs/plugin.py | %{opt} | FileCheck %s
// RUN: %{opt} %s -p 'builtin.module(func.func(find-squares{widths=8}))' | FileCheck %s
// CHECK: "demo.square"(%arg0) : (i8) -> i8
func.func @f(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}

// RUN: %{opt} --help | FileCheck %s --check-prefix=HELP
// HELP: --find-squares Turn x * x into demo.square.
// HELP-NEXT: widths=<int>,... The integer widths to consider (default: {32})

// A pass for functions is nested as a flag, but not in a pipeline.
// RUN: not %{opt} %s -p 'builtin.module(find-squares)' 2>&1 | FileCheck %s --check-prefix=NEST
// NEST: Can't add pass 'FindSquares' restricted to 'func.func' on a PassManager intended to run on 'builtin.module', did you intend to nest?

// RUN: not %{opt} %s --crash 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH: pyopt: internal error: ZeroDivisionError: division by zero
// CRASH-NEXT: in the pattern divide_by_zero, on 'arith.muli' at {{.*}}plugins.mlir:8:8
// CRASH-NEXT: in the pass crash, on 'builtin.module'
// CRASH-NEXT: for a bug report, --mlir-pass-pipeline-crash-reproducer=FILE
// CRASH-NEXT: at {{.*}}plugin.py:{{[0-9]+}}: op.order = 1 / 0
// CRASH-NEXT: PYOPT_TRACEBACK=1

// RUN: env PYOPT_TRACEBACK=1 not %{opt} %s --crash 2>&1 | FileCheck %s --check-prefix=TRACEBACK
// TRACEBACK: Traceback (most recent call last)

// RUN: not %{opt} %s --drop-terminators 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: error: block with no terminator
// RUN: %{opt} %s --drop-terminators --verify-each=false | FileCheck %s --check-prefix=UNVERIFIED
// UNVERIFIED: "arith.muli"

// RUN: echo 'import missing_module' > %t.py
// RUN: not pyopt %s --load-pass-plugin=%t.py 2>&1 | FileCheck %s --check-prefix=BROKEN
// BROKEN: cannot load the plugin '{{.*}}.py': ModuleNotFoundError: No module named 'missing_module'
// BROKEN-NEXT: .py:1: import missing_module

// RUN: not pyopt %s --load-pass-plugin=libPlugin.so 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: cannot load the plugin 'libPlugin.so': there is no such Python file
