// REQUIRES: pyopt
// RUN: pyopt %s | FileCheck %s

// CHECK: func.func @f(%arg0: memref<8xf32>, %arg1: index, %arg2: f32, %arg3: i32) {
"module"() ({
  "func"() ({
  ^bb0(%m: memref<8xf32>, %n: index, %x: f32, %flag: i32):
    // CHECK-NEXT: arith.constant 2 : index
    %c = "std.constant"() {value = 2 : index} : () -> index
    // CHECK-NEXT: memref.subview %arg0[%arg1] [%c2] [1]
    %0 = "memref.subview"(%m, %n, %c) {
      operand_segment_sizes = dense<[1, 1, 1, 0]> : vector<4xi32>,
      static_offsets = [-9223372036854775808], static_sizes = [-1], static_strides = [1]
    } : (memref<8xf32>, index, index) -> memref<?xf32, offset: ?, strides: [1]>
    // CHECK-NEXT: memref.alloc(%arg1)
    %1 = "memref.alloc"(%n) <{operand_segment_sizes = array<i32: 1, 0>}> : (index) -> memref<?xf32>
    // CHECK-NEXT: memref.assume_alignment %arg0, 16
    "memref.assume_alignment"(%m) {alignment = 16 : i32} : (memref<8xf32>) -> ()
    // CHECK-NEXT: memref.atomic_rmw maximumf
    %2 = "std.atomic_rmw"(%x, %m, %n) {kind = 3} : (f32, memref<8xf32>, index) -> f32
    // CHECK-NEXT: tensor.empty(%arg1) : tensor<?xf32>
    %3 = "linalg.init_tensor"(%n) {static_sizes = [-1]} : (index) -> tensor<?xf32>
    // CHECK-NEXT: linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs
    %4 = "linalg.generic"(%3) ({
    ^bb0(%out: f32):
      "linalg.yield"(%x) : (f32) -> ()
    }) {
      indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"],
      operand_segment_sizes = dense<[0, 1]> : vector<2xi32>
    } : (tensor<?xf32>) -> tensor<?xf32>
    // CHECK: cf.switch %arg3 : i32, [
    // CHECK-NEXT: default: ^bb1,
    // CHECK-NEXT: 7: ^bb2(%arg2 : f32)
    "std.switch"(%flag, %x)[^plain, ^given] {
      case_operand_offsets = dense<0> : vector<1xi32>, case_values = dense<7> : vector<1xi32>,
      operand_segment_sizes = dense<[1, 0, 1]> : vector<3xi32>
    } : (i32, f32) -> ()
  ^plain:
    "std.return"() : () -> ()
  ^given(%y: f32):
    "std.return"() : () -> ()
  }) {sym_name = "f", type = (memref<8xf32>, index, f32, i32) -> ()} : () -> ()
}) : () -> ()
