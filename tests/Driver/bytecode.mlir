// REQUIRES: pyopt
// RUN: not pyopt %s --emit-bytecode 2>&1 | FileCheck %s

// CHECK: there is no bytecode
