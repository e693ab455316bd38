// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: external_resources: {
// CHECK-NEXT: tool: {
// CHECK-NEXT: blob: "0x08000000AB",
// CHECK-NEXT: "a key": "two\0Alines",
// CHECK-NEXT: enabled: true
// CHECK-NEXT: }
// CHECK-NEXT: }
{-#
  external_resources: {
    tool: {blob: "0x08000000ab", "a key": "two\nlines", enabled: true},
    empty: {}
  }
#-}

// -----

// expected-error @+1 {{dialect 'mine' is unknown}}
{-# dialect_resources: {mine: {key: true}} #-}

// -----

// expected-error @+1 {{expected hex string blob for key 'odd'}}
{-# external_resources: {tool: {odd: "0x1"}} #-}

// -----

{-#
  dialect_resources: {
    // expected-error @+1 {{unexpected 'resource' section for dialect 'arith'}}
    arith: {key: true}
  }
#-}

// -----

// CHECK: dialect_resources: {
// CHECK-NEXT: test: {
// CHECK-NEXT: blob: "0x080000000100000000000000"
module attributes {test.data = #test.e1di64_elements<blob> : tensor<1xi64>} {}
{-# dialect_resources: {test: {blob: "0x080000000100000000000000"}} #-}
