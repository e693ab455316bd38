// RUN: pyopt %s --dump-pass-pipeline -o %t --canonicalize --cse \
// RUN:   --canonicalize='max-iterations=1 test-convergence max-iterations=0x10 region-simplify="disabled"' \
// RUN:   --canonicalize='disable-patterns=a,b disable-patterns={c} top-down=0' 2>&1 \
// RUN:   | FileCheck %s --strict-whitespace

// CHECK: Pass Manager with 4 passes:
// CHECK-NEXT: builtin.module(
// CHECK-NEXT:   canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true},
// CHECK-NEXT:   cse,
// CHECK-NEXT:   canonicalize{  max-iterations=16 max-num-rewrites=-1 region-simplify=disabled test-convergence=true top-down=true},
// CHECK-NEXT:   canonicalize{disable-patterns={a,b,c}  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=false}
// CHECK-NEXT: )

// RUN: not pyopt %s --cse=false 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: <Pass-Options-Parser>: no such option false

// RUN: not pyopt %s --canonicalize=max-iterations=few 2>&1 | FileCheck %s --check-prefix=NUMBER
// NUMBER: for the --max-iterations option: 'few' value invalid for

// RUN: not pyopt %s --canonicalize=region-simplify=on 2>&1 | FileCheck %s --check-prefix=CHOICE
// CHOICE: for the --region-simplify option: Cannot find option named 'on'!
