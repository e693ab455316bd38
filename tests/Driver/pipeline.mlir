// RUN: pyopt %s --pass-pipeline='builtin.module(cse)' | FileCheck %s --check-prefixes=CHECK,OUTER,INNER
// RUN: pyopt %s -p 'builtin.module( any( canonicalize{top-down=false} , cse ) )' | FileCheck %s --check-prefixes=CHECK,OUTER,INNER
// RUN: pyopt %s -p 'builtin.module()' | FileCheck %s --check-prefixes=CHECK,OUTER-KEPT,INNER-KEPT

// Nesting reaches direct children only.
// RUN: pyopt %s -p 'builtin.module(func.func(cse))' | FileCheck %s --check-prefixes=CHECK,OUTER,INNER-KEPT
// RUN: pyopt %s -p 'builtin.module(builtin.module(func.func(cse)))' | FileCheck %s --check-prefixes=CHECK,OUTER-KEPT,INNER

// CHECK-LABEL: @outer
// OUTER: return %0, %0
// OUTER-KEPT: return %0, %1
func.func @outer(%x: f32) -> (f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %x : f32
  return %a, %b : f32, f32
}

module {
  // CHECK-LABEL: @inner
  // INNER: return %0, %0
  // INNER-KEPT: return %0, %1
  func.func @inner(%x: f32) -> (f32, f32) {
    %a = arith.negf %x : f32
    %b = arith.negf %x : f32
    return %a, %b : f32, f32
  }
}
