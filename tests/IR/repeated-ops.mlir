// RUN: pyopt %s --split-input-file --verify-diagnostics \
// RUN:   --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// Ops that differ only in their operands' names still have their own operands and locations.
// CHECK-LABEL: @layers
// CHECK:       %[[A:.*]] = linalg.reduce {{.*}}ins(%arg0 : {{.*}} outs(%arg2 :
// CHECK:       %[[B:.*]] = linalg.generic {{.*}} ins(%arg1 : {{.*}} outs(%arg0 :
// CHECK:       %[[C:.*]] = linalg.generic {{.*}} ins(%[[B]] : {{.*}} outs(%arg1 :
// CHECK:       linalg.generic {{.*}} ins(%[[C]] : {{.*}} outs(%[[B]] :
// CHECK-NEXT:  ^bb0(%in: f32 loc("{{.*}}":28:8), %out: f32 loc("{{.*}}":28:17)):
// CHECK-NEXT:    arith.addf %in, %arg3 : f32 loc("{{.*}}":29:10)
// CHECK:       } -> tensor<4xf32> loc("{{.*}}":27:8)
#same = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
func.func @layers(%a: tensor<4xf32>, %b: tensor<4xf32>, %sum: tensor<f32>, %k: f32) {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<4xf32>) outs(%sum : tensor<f32>) dimensions = [0]

  %c = linalg.generic #same ins(%b : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.addf %x, %k : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %a_long_name = linalg.generic #same ins(%c : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.addf %x, %k : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %d = linalg.generic #same ins(%a_long_name : tensor<4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.addf %x, %k : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  func.return
}

// -----

// A form may read a value that stands twice in another way, under whichever name.
// CHECK-LABEL: @twice
// CHECK:       %[[N:.*]]:2 = call
// CHECK:       affine.load %arg0[%arg1, %arg2]
// CHECK-NEXT:  affine.load %arg0[%arg2, %arg1]
// CHECK-NEXT:  affine.load %arg0[%arg1, %arg1]
// CHECK-NEXT:  affine.load %arg0[%[[N]]#0, %[[N]]#0]
// CHECK-NEXT:  affine.load %arg0[%[[N]]#1, %arg2]
func.func private @pair() -> (index, index)
func.func @twice(%m: memref<4x4xf32>, %i: index, %j: index) {
  %n:2 = call @pair() : () -> (index, index)
  %0 = affine.load %m[%i, %j] : memref<4x4xf32>
  %1 = affine.load %m[%j, %i] : memref<4x4xf32>
  %2 = affine.load %m[%i, %i] : memref<4x4xf32>
  %3 = affine.load %m[%n#0, %n] : memref<4x4xf32>
  %4 = affine.load %m[%n#1, %j] : memref<4x4xf32>
  func.return
}

// -----

// An op goes on after the end of a line that was a whole op before. Strings hold no names.
// CHECK-LABEL: @lines
// CHECK:       cf.assert %arg0, "%a"
// CHECK-NEXT:  cf.assert %arg1, "%b"
// CHECK-NEXT:  cf.assert %arg0, "%b"
// CHECK-COUNT-2: arith.constant 1 : i64 loc
// CHECK-NEXT:  arith.constant 1 : i8 loc
func.func @lines(%a: i1, %b: i1) {
  cf.assert %a, "%a"
  cf.assert %b, "%b"
  cf.assert %a, "%b"
  %0 = arith.constant 1
  %1 = arith.constant 1
  %2 = arith.constant 1
    : i8
  func.return
}

// -----

// expected-note @below {{prior use here}}
func.func @other_type(%a: i32, %b: i32, %c: f32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  // expected-error @below {{use of value '%c' expects different type than prior uses}}
  %2 = arith.addi %a, %c : i32
  func.return
}

// -----

func.func @taken_name(%a: f32, %b: f32, %n: index) {
  %0 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %a : f32
  } : tensor<?xf32>
  %1 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %a : f32
  } : tensor<?xf32>
  // expected-note @below {{previously defined here}}
  %i = arith.constant 1 : index
  // expected-error @+2 {{redefinition of SSA value '%i'}}
  %2 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %a : f32
  } : tensor<?xf32>
  func.return
}
