// REQUIRES: pyopt
// RUN: rm -rf %t && mkdir %t && cd %t

// RUN: not pyopt-compile %s -o a.o --header a.h 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: error: cannot export @lanes: C has no 'vector<4xf32>'; pass it in a memref
func.func @lanes(%x: vector<4xf32>) {
  return
}

// RUN: not pyopt-compile %s -o a.o --prefix a. 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: cannot export @a.lanes: C allows only letters, digits and _

// RUN: echo | not pyopt-compile -o a.o 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: error: there is no public function to export

// RUN: not pyopt-compile %s -o a.o --target armv7-linux-gnueabihf 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: cannot compile for 'armv7-linux-gnueabihf': give x86_64-linux-gnu or aarch64-linux-gnu

// RUN: not pyopt-compile %s -o a.o --target aarch64-linux-gnu --cpu haswell 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: LLVM knows no CPU 'haswell' for aarch64-linux-gnu

// RUN: not pyopt-compile %s -o a.o --header ./a.o 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: each need a file of their own

// RUN: echo 'func.func @f() { return }' | env CC=false not pyopt-compile -o a.so --header a.h 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LINK
// LINK: cannot link a shared library: false ended with status 1

// No failure has left a file.
// RUN: cd .. && rmdir %t
