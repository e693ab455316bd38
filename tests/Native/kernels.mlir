// REQUIRES: pyopt
// RUN: pyopt-run %s --native --profile 2>%t.profile | FileCheck %s
// RUN: FileCheck %s --check-prefix=PROFILE < %t.profile
// RUN: pyopt-run %s --native --emit llvm | FileCheck %s --check-prefix=LLVM
// RUN: pyopt --lower-to-llvm %s | pyopt-run - --native --no-cache | FileCheck %s
// RUN: not pyopt-run %s --profile 2>&1 | FileCheck %s --check-prefix=USAGE

// USAGE: --profile needs --native

// PROFILE: share ms calls compute memory kernel place ops
// PROFILE-DAG: {{[0-9.]+}}% {{[0-9.]+}} 2 {{[0-9.]+}} GFLOP/s {{[0-9.]+}} GB/s @scale model.mlir:12:5 mul, add
// PROFILE-DAG: {{[0-9.]+}}% {{[0-9.]+}} 1 - - @count model.mlir:13:5 dim
// PROFILE-DAG: {{[0-9.]+}}% {{[0-9.]+}} 1 - - @main {{.*}}kernels.mlir:{{[0-9]+}}:1 (its own code)

// LLVM-DAG: @weights = external {{.*}}constant [512 x float], align 64
memref.global "private" constant @weights : memref<512xf32> = dense<3.0>
memref.global "private" @total : memref<index> = dense<5>

func.func private @twice(%x: f32) -> f32 {
  %r = arith.addf %x, %x : f32
  return %r : f32
}

// LLVM-DAG: define void @scale(ptr noalias {{[^,]*}}, ptr noalias {{[^,]*}})
func.func private @scale(%x: memref<512xf32> {llvm.noalias}, %y: memref<512xf32> {llvm.noalias})
    attributes {pyopt.kernel = {ops = "mul, add", place = "model.mlir:12:5", flops = 1024, bytes = 6144}} {
  %w = memref.get_global @weights : memref<512xf32>
  linalg.map ins(%x, %w : memref<512xf32>, memref<512xf32>) outs(%y : memref<512xf32>)
    (%a: f32, %b: f32, %out: f32) {
      %p = arith.mulf %a, %b : f32
      %r = func.call @twice(%p) : (f32) -> f32
      linalg.yield %r : f32
    }
  return
}

// It shares a variable with its caller.
// LLVM-DAG: define void @count(ptr {{[^,]*}}, ptr noalias {{[^,]*}}, i64
func.func private @count(%x: memref<?xf32> {llvm.noalias})
    attributes {pyopt.kernel = {ops = "dim", place = "model.mlir:13:5", vectorized}} {
  %c0 = arith.constant 0 : index
  %size = memref.dim %x, %c0 : memref<?xf32>
  %total = memref.get_global @total : memref<index>
  %old = memref.load %total[] : memref<index>
  %new = arith.addi %old, %size : index
  memref.store %new, %total[] : memref<index>
  return
}

// CHECK: result 0: f32 = 108.0
// CHECK: result 1: {{index|i64}} = 517
func.func @main() -> (f32, index) {
  %w = memref.get_global @weights : memref<512xf32>
  %a = memref.alloc() : memref<512xf32>
  %b = memref.alloc() : memref<512xf32>
  call @scale(%w, %a) : (memref<512xf32>, memref<512xf32>) -> ()
  call @scale(%a, %b) : (memref<512xf32>, memref<512xf32>) -> ()
  %any = memref.cast %b : memref<512xf32> to memref<?xf32>
  call @count(%any) : (memref<?xf32>) -> ()
  %last = arith.constant 511 : index
  %r = memref.load %b[%last] : memref<512xf32>
  %total = memref.get_global @total : memref<index>
  %n = memref.load %total[] : memref<index>
  memref.dealloc %a : memref<512xf32>
  memref.dealloc %b : memref<512xf32>
  return %r, %n : f32, index
}
