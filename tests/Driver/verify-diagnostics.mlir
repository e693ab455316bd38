// RUN: pyopt %s --split-input-file --verify-diagnostics 2>&1 | FileCheck %s
// RUN: pyopt %s --split-input-file --verify-diagnostics=all -o %t

one // expected-error {{custom op 'one' is unknown}}

// -----

// expected-error@+2{{'two'}}

two

// -----

three
// expected-error @above {{}}

// -----

// expected-error-re @-3 {{never matched}} since text after the braces disables a directive
// expected-error-re @below {{custom op '{{[[:alpha:]]+}}' is unknown (tried}}
four

// -----

// expected-note @+1 {{see existing symbol definition here}}
func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// CHECK-NOT: error
// CHECK: @still_printed
// CHECK-NOT: error
func.func private @still_printed()
