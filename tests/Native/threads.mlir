// REQUIRES: pyopt
// RUN: pyopt %s --convert-scf-to-openmp -o %t.mlir
// RUN: pyopt-run %t.mlir | FileCheck %s
// RUN: pyopt-run %t.mlir --native --threads 3 | FileCheck %s
// RUN: not pyopt-run %t.mlir --threads 3 2>&1 | FileCheck %s --check-prefix=FLAG
// RUN: pyopt %t.mlir --lower-to-llvm | pyopt-translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// FLAG: --threads needs --native
// LLVM-DAG: define internal void @main.parallel0(ptr
// LLVM-DAG: call void @GOMP_parallel(ptr @main.parallel0,

// Each iteration must run once, whatever the bounds.
func.func private @count(%lower: index, %upper: index, %step: index) -> i64 {
  %zero = arith.constant 0 : i64
  %c7 = arith.constant 7 : index
  %r = scf.parallel (%i, %j, %k) = (%lower, %lower, %lower) to (%upper, %c7, %upper) step (%step, %step, %step) init (%zero) -> i64 {
    %code = affine.apply affine_map<(i, j, k) -> (i * 10000 + j * 100 + k + 1)>(%i, %j, %k)
    %term = arith.index_cast %code : index to i64
    scf.reduce(%term : i64) {
    ^bb0(%a: i64, %b: i64):
      %s = arith.addi %a, %b : i64
      scf.reduce.return %s : i64
    }
  }
  return %r : i64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %minus4 = arith.constant -4 : index

  // CHECK: 3553025
  %plain = call @count(%c0, %c5, %c1) : (index, index, index) -> i64
  vector.print %plain : i64
  // CHECK-NEXT: -358200
  %strided = call @count(%minus4, %c5, %c3) : (index, index, index) -> i64
  vector.print %strided : i64
  // CHECK-NEXT: 0
  %empty = call @count(%c5, %c1, %c1) : (index, index, index) -> i64
  vector.print %empty : i64

  // A reduction within another, over buffers that each iteration allocates.
  // CHECK-NEXT: -inf
  // CHECK-NEXT: 164
  %lowest = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %four = arith.constant 4.0 : f32
  %most, %sum = scf.parallel (%i) = (%c0) to (%c5) step (%c1) init (%lowest, %four) -> (f32, f32) {
    %buffer = memref.alloc() : memref<3xf32>
    linalg.fill ins(%two : f32) outs(%buffer : memref<3xf32>)
    %product = scf.parallel (%j) = (%c0) to (%c3) step (%c1) init (%four) -> f32 {
      %x = memref.load %buffer[%j] : memref<3xf32>
      scf.reduce(%x : f32) {
      ^bb0(%a: f32, %b: f32):
        %s = arith.mulf %a, %b : f32
        scf.reduce.return %s : f32
      }
    }
    scf.reduce(%lowest, %product : f32, f32) {
    ^bb0(%a: f32, %b: f32):
      %is_more = arith.cmpf ogt, %a, %b : f32
      %s = arith.select %is_more, %a, %b : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  vector.print %most : f32
  vector.print %sum : f32

  // The shared loop counts down to a bound that it includes. The other keeps its order.
  // CHECK-NEXT: ( 123, 123, 123, 123, 0 )
  %digits = memref.alloca() : memref<5xi8>
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %three = arith.constant 3 : i8
  %ten = arith.constant 10 : i8
  %down = arith.constant -1 : i8
  linalg.fill ins(%zero : i8) outs(%digits : memref<5xi8>)
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i, %j) : i8 = (%three, %one) to (%zero, %three) inclusive step (%down, %one) {
        %at = arith.index_cast %i : i8 to index
        %old = memref.load %digits[%at] : memref<5xi8>
        %shifted = arith.muli %old, %ten : i8
        %new = arith.addi %shifted, %j : i8
        memref.store %new, %digits[%at] : memref<5xi8>
        omp.yield
      }
    }
    omp.terminator
  }
  %all = vector.load %digits[%c0] : memref<5xi8>, vector<5xi8>
  vector.print %all : vector<5xi8>
  return
}
