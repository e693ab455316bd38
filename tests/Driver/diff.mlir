// REQUIRES: pyopt
// RUN: pyopt %s -o %t --diff -p 'builtin.module(func.func(cse,canonicalize))' 2>&1 | FileCheck %s --match-full-lines

// The later values are renumbered, which is no change.
// CHECK: // cse on @f
// CHECK-NEXT: @@ -1,4 +1,3 @@
// CHECK-NEXT: func.func @f(%arg0: f32) -> f32 {
// CHECK-NEXT: - %0 = math.sin %arg0 : f32
// CHECK-NEXT: %0 = math.cos %arg0 : f32
// CHECK-NEXT: %1 = math.exp %0 : f32
// CHECK-NEXT: // canonicalize on @f: no change
func.func @f(%x: f32) -> f32 {
  %unused = math.sin %x : f32
  %a = math.cos %x : f32
  %b = math.exp %a : f32
  return %b : f32
}
