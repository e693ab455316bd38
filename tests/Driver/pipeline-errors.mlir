// RUN: not pyopt %s -allow-unregistered-dialect -p cse 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(cse)' --cse 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: '-pass-pipeline' option can't be used with individual pass options

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(cse,nope)' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: MLIR Textual PassPipeline Parser:1:5: error: 'nope' does not refer to a registered pass or pass pipeline

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(cse,)' 2>&1 | FileCheck %s --check-prefix=COMMA
// COMMA: 1:5: error: '' does not refer to a registered pass or pass pipeline

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(cse{a=1})' 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: failed to add `cse` with options `a=1`

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(cse{)' 2>&1 | FileCheck %s --check-prefix=BRACE
// BRACE: 1:4: error: missing closing '}' while processing pass options

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(cse))' 2>&1 | FileCheck %s --check-prefix=EXTRA
// EXTRA: 1:4: error: encountered extra closing ')'

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(func.func(cse)' 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: error: encountered unbalanced parentheses while parsing pipeline

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(func.func(cse) cse)' 2>&1 | FileCheck %s --check-prefix=JOINED
// JOINED: 1:16: error: expected ',' after parsing pipeline

// RUN: not pyopt %s -allow-unregistered-dialect -p 'func.func(cse)' 2>&1 | FileCheck %s --check-prefix=ANCHOR
// ANCHOR: can't run 'func.func' pass manager on 'builtin.module' op

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(func.func(scf.execute_region(cse)))' 2>&1 | FileCheck %s --check-prefix=ISOLATED
// ISOLATED: 'scf.execute_region' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'

// RUN: not pyopt %s -allow-unregistered-dialect -p 'builtin.module(my.op(cse))' 2>&1 | FileCheck %s --check-prefix=OPAQUE
// OPAQUE: 'my.op' op trying to schedule a pass on an unregistered operation

"my.op"() : () -> ()

func.func @f() {
  scf.execute_region {
    scf.yield
  }
  return
}
