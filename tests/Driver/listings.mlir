// RUN: pyopt --list-passes | FileCheck %s --check-prefix=PASSES
// PASSES: Passes:
// PASSES: --canonicalize - {{.+}}
// PASSES: --max-iterations=<{{.*}}> - {{.+}}
// PASSES: --cse -

// RUN: pyopt --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: Available Dialects: acc,affine,{{.*}},linalg,

// RUN: pyopt --help | FileCheck %s --check-prefix=HELP
// RUN: pyopt -h | FileCheck %s --check-prefix=HELP
// HELP-DAG: --split-input-file
// HELP-DAG: --canonicalize

// RUN: pyopt --version | FileCheck %s --check-prefix=VERSION
// VERSION: 22
