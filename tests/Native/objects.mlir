// REQUIRES: pyopt, cc, c++
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: pyopt-compile %s -o model.o --header model.h
// RUN: pyopt-compile - -o other.so --header other.h --prefix other_ < %s

// RUN: nm -g -j --defined-only model.o | xargs | FileCheck %s --check-prefix=NAMES
// NAMES: {{^}}_mlir_ciface_main _mlir_ciface_several _mlir_ciface_table _mlir_ciface_write{{$}}

// RUN: cc -Wall -pedantic -Werror -I. %S/Inputs/caller.c model.o ./other.so -lm -lpthread -o c
// RUN: ./c | FileCheck %s
// RUN: c++ -Wall -pedantic -Werror -I. -x c++ %S/Inputs/caller.c -x none model.o ./other.so -lm -lpthread -o cxx
// RUN: sh -c './cxx fault; kill -l $?' 2>&1 | FileCheck %s --check-prefixes=CHECK,FAULT

// A tensor that is given stays as it is.
// CHECK: main: 7 3, from 1
// CHECK: other: 8
func.func @main(%x: tensor<?xf32>, %first: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %y = tensor.insert %first into %x[%c0] : tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK: several: -2 2 1 3 1
func.func @several(%x: tensor<?xf32>, %n: i8) -> (i8, tensor<?xf32>, i1, tensor<*xf32>) {
  %true = arith.constant true
  %any = tensor.cast %x : tensor<?xf32> to tensor<*xf32>
  return %n, %x, %true, %any : i8, tensor<?xf32>, i1, tensor<*xf32>
}

// A view of a global is not the caller's to free.
// CHECK: table: 5 1
memref.global "private" constant @fives : memref<300xi32> = dense<5>
func.func @table() -> memref<300xi32> {
  %fives = memref.get_global @fives : memref<300xi32>
  return %fives : memref<300xi32>
}

// The library calls C's `write`, not this one. Each model has variables of its own.
// CHECK: 6
// CHECK: write: 6 12, other: 6
memref.global "private" @sums : memref<300xi32> = dense<0>
func.func private @supplied(i32) -> i32
func.func @write(%i: index) -> i32 {
  %fives = call @table() : () -> memref<300xi32>
  %five = memref.load %fives[%i] : memref<300xi32>
  %six = call @supplied(%five) : (i32) -> i32
  %sums = memref.get_global @sums : memref<300xi32>
  %old = memref.atomic_rmw addi %six, %sums[%i] : (i32, memref<300xi32>) -> i32
  %new = arith.addi %old, %six : i32
  vector.print %new : i32
  return %new : i32
}

// FAULT: objects.mlir:{{[0-9]+}}:8: assertion failed:
// FAULT: ABRT
