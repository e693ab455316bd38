// REQUIRES: pyopt
// RUN: not pyopt %s --convert-gpu-to-nvvm 2>&1 | FileCheck %s --check-prefix=PASS
// RUN: not pyopt %s -p 'builtin.module(convert-gpu-to-nvvm)' 2>&1 | FileCheck %s --check-prefix=PASS
// RUN: pyopt %s --split-input-file --verify-diagnostics

// PASS: mlir-opt has this pass, but it is not implemented in pyopt
// PASS-NOT: Did you mean

// expected-error @below {{mlir-opt has the op 'transform.gpu.map_forall_to_blocks', but it is not implemented in pyopt}}
transform.gpu.map_forall_to_blocks

// -----

// expected-error @below {{custom op 'transform.levitate' is unknown}}
transform.levitate
