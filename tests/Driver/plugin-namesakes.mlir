// REQUIRES: pyopt
// DEFINE: %{opt} = pyopt --load-pass-plugin=%S/Inputs/namesakes.py

// A plugin keeps working when pyopt comes to have a pass or an op of the same name.
// RUN: %{opt} %s --convert-scf-to-cf | FileCheck %s
// CHECK: my.mark = "was here"
// CHECK: scf.if
// CHECK: index.add %arg1, %arg1 : i32

// A recipe means its own passes.
// RUN: sed /index.add/d %s | %{opt} --lower-to-llvm | FileCheck %s --check-prefix=RECIPE
// RECIPE-NOT: my.mark
// RECIPE:     llvm.cond_br
func.func private @effect()
func.func @f(%c: i1, %x: i32) {
  scf.if %c {
    func.call @effect() : () -> ()
  }
  %0 = index.add %x, %x : i32
  return
}
