// REQUIRES: pyopt
// DEFINE: %{run} = %python %S/Inputs/status.py pyopt-run %s --entry
// RUN: %{run} splat | FileCheck %s --check-prefix=SPLAT
// RUN: sed 's/addf/mulf/' %s | %{run} splat --same-as - | FileCheck %s --check-prefix=DIFFERS
// RUN: %{run} long_loop --max-steps 100 | FileCheck %s --check-prefix=LOOP
// RUN: %{run} far_apart | FileCheck %s --check-prefix=FAR

// SPLAT: result 0: tensor<1000000000000xf32> = [6.0, 6.0, 6.0, ..., 6.0, 6.0, 6.0]
// DIFFERS: result 0 at [0] is 6.0 before, and 9.0 after (1000000000000 of 1000000000000 differ)
func.func @splat() -> tensor<1000000000000xf32> {
  %three = arith.constant dense<3.0> : tensor<1000000000000xf32>
  %r = arith.addf %three, %three : tensor<1000000000000xf32>
  return %r : tensor<1000000000000xf32>
}

// LOOP: error: cannot run 'scf.forall': the program is still running after 100 steps
// LOOP: pyopt-run: --max-steps allows a longer run
// LOOP: status 2
func.func @long_loop() {
  scf.forall (%i, %j) in (1000000000000, 1000000000000) {
  }
  return
}

// FAR: error: cannot run 'func.func': the sizes {{.*}} are too large
// FAR: status 2
func.func @far_apart(%m: memref<3x3xf32, strided<[?, 9000000000000000000]>>) {
  return
}
