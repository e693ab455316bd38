// RUN: not pyopt %s --canonicalise 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: Unknown command line argument '--canonicalise'.  Try: '{{.*}} --help'
// UNKNOWN-NEXT: Did you mean '--canonicalize'?

// RUN: not pyopt %s ---cse 2>&1 | FileCheck %s --check-prefix=DASHES
// DASHES: Unknown command line argument '---cse'

// RUN: not pyopt %s --verify-each false 2>&1 | FileCheck %s --check-prefix=FILES
// FILES: Too many positional arguments specified!

// RUN: not pyopt %s --verify-each=yes 2>&1 | FileCheck %s --check-prefix=BOOLEAN
// BOOLEAN: for the --verify-each option: 'yes' is invalid value for boolean argument! Try 0 or 1

// RUN: not pyopt %s --mlir-elide-elementsattrs-if-larger=many 2>&1 | FileCheck %s --check-prefix=NUMBER
// NUMBER: for the --mlir-elide-elementsattrs-if-larger option: 'many' value invalid for

// RUN: not pyopt %s --verify-diagnostics=false 2>&1 | FileCheck %s --check-prefix=CHOICE
// CHOICE: for the --verify-diagnostics option: Cannot find option named 'false'!

// RUN: not pyopt %s --mlir-print-ir-after=nope 2>&1 | FileCheck %s --check-prefix=PASS
// PASS: for the --mlir-print-ir-after option: Cannot find option named 'nope'!

// RUN: not pyopt %s -o 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: for the -o option: requires a value!

// RUN: not pyopt %t.missing 2>&1 | FileCheck %s --check-prefix=INPUT
// INPUT: cannot open input file '{{.*}}.missing': No such file or directory

// RUN: not pyopt %s -o %t.missing/out 2>&1 | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: cannot open output file '{{.*}}.missing/out': No such file or directory
