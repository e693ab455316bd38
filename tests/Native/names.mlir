// REQUIRES: pyopt
// RUN: pyopt --rename-library-symbols %s | FileCheck %s --check-prefix=RENAMED
// RUN: pyopt-run %s --native | FileCheck %s
// RUN: pyopt --lower-to-llvm %s -o %t.mlir
// RUN: FileCheck %s --check-prefix=LOWERED < %t.mlir
// RUN: pyopt-run %t.mlir --native | FileCheck %s

// RENAMED: memref.global "private" @log_ :
memref.global "private" @log : memref<400xf64> = dense<20.0>

// A declaration means the library's function.
// RENAMED: func.func private @labs(
func.func private @labs(i64) -> i64

// RENAMED: func.func private @abs__({{.*}} {pyopt.source_name = "abs"}
func.func private @abs(%x: i32) -> i32 {
  %r = call @abs_(%x) : (i32) -> i32
  return %r : i32
}
func.func private @abs_(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

// RENAMED: func.func @GOMP_parallel_(
func.func @GOMP_parallel() {
  return
}

// LOWERED: llvm.func @erf_(
// LOWERED: llvm.call @erf(
// LOWERED: llvm.func @_mlir_ciface_erf(
func.func @erf(%x: f64) -> f64 attributes {llvm.emit_c_interface} {
  %r = math.erf %x : f64
  return %r : f64
}

// CHECK: -14
// CHECK: 0.9975
// CHECK: 7
func.func @main() {
  %n = arith.constant -7 : i32
  %twice = call @abs(%n) : (i32) -> i32
  vector.print %twice : i32
  %i = arith.constant 0 : index
  %g = memref.get_global @log : memref<400xf64>
  %x = memref.load %g[%i] : memref<400xf64>
  %scale = arith.constant 1.4012 : f64
  %log = math.log %x : f64
  %y = arith.divf %log, %scale : f64
  %e = call @erf(%y) : (f64) -> f64
  vector.print %e : f64
  %wide = arith.extsi %n : i32 to i64
  %size = call @labs(%wide) : (i64) -> i64
  vector.print %size : i64
  return
}
