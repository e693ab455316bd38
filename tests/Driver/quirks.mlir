// REQUIRES: pyopt

// A marker splits at the very start and the very end too, and may be short.
// RUN: printf '// -----\nmodule @a {}\n// -----' | pyopt --split-input-file 2>&1 | FileCheck %s
// RUN: printf '!!module @a {}!!' | pyopt --split-input-file='!!' 2>&1 | FileCheck %s
// CHECK: module {
// CHECK: module @a
// CHECK: module {

// A directive means nothing without its flag.
// RUN: pyopt %s 2>&1 | FileCheck %s --check-prefix=SILENT
// SILENT-NOT: not produced
// expected-error {{something}}

// RUN: pyopt --canonicalize --help | FileCheck %s --check-prefix=HELP
// HELP: --canonicalize
// HELP: region-simplify=disabled|normal|aggressive
// HELP-NOT: --cse
