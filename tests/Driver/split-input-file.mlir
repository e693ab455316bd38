// RUN: not pyopt %s --split-input-file 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t
// RUN: not pyopt %s --split-input-file --output-split-marker=NEXT | FileCheck %s --check-prefix=MARKER

// A chunk that fails keeps its separators, and the later ones still run.
// CHECK: @same_name()
// CHECK: // {{-+$}}
// CHECK-NEXT: // {{-+$}}
// CHECK: @same_name(i32)
// MARKER-COUNT-2: {{^NEXT$}}

// ERROR: split-input-file.mlir:23:7: warning: near miss with file split marker
// ERROR: split-input-file.mlir:19:1: error: custom op 'nonsense' is unknown

func.func private @same_name()

// -----

nonsense

// -----

// ----
func.func private @same_name(i32)
