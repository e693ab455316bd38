// REQUIRES: pyopt
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s --check-prefix=TEXT
// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt %s --lower-tm-tensor | pyopt-run - | FileCheck %s

// The sums of what precedes each element, from the accumulator on.
// TEXT:      tm_tensor.scan dimension(1) inclusive(false) {tag} ins(%{{.*}} : tensor<1x4xi32>) outs(%{{.*}}, %{{.*}} : tensor<1x4xi32>, tensor<1xi32>) {
// TEXT:        tm_tensor.yield %{{.*}} : i32
// TEXT-NEXT: } -> tensor<1x4xi32>, tensor<1xi32>
// CHECK:     ( 10, 11, 13, 16 )
// CHECK:     ( 16 )
func.func @scan() {
  %x = arith.constant dense<[[1, 2, 3, 4]]> : tensor<1x4xi32>
  %start = arith.constant dense<10> : tensor<1xi32>
  %sums, %last = tm_tensor.scan dimension(1) inclusive(false) {tag} ins(%x : tensor<1x4xi32>) outs(%x, %start : tensor<1x4xi32>, tensor<1xi32>) {
  ^bb0(%sum: i32, %next: i32):
    %0 = arith.addi %sum, %next : i32
    tm_tensor.yield %0 : i32
  } -> tensor<1x4xi32>, tensor<1xi32>
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %0 = vector.transfer_read %sums[%c0, %c0], %pad : tensor<1x4xi32>, vector<4xi32>
  %1 = vector.transfer_read %last[%c0], %pad : tensor<1xi32>, vector<1xi32>
  vector.print %0 : vector<4xi32>
  vector.print %1 : vector<1xi32>
  return
}

// Slices that overlap are combined in turn.
// TEXT:  tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(true) ins(
// CHECK: ( 0, 1, 1, 4 )
func.func @scatter() {
  %updates = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %at = arith.constant dense<[[1], [2]]> : tensor<2x1xi64>
  %zeros = arith.constant dense<0> : tensor<4xi32>
  %r = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(true) ins(%updates, %at : tensor<2x2xi32>, tensor<2x1xi64>) outs(%zeros : tensor<4xi32>) {
  ^bb0(%update: i32, %old: i32):
    %0 = arith.subi %update, %old : i32
    tm_tensor.yield %0 : i32
  } -> tensor<4xi32>
  call @show(%r) : (tensor<4xi32>) -> ()
  return
}

// Ties keep their order, though the comparison is strict.
// TEXT:  tm_tensor.sort dimension(0) outs(
// CHECK: ( 1, 3, 0, 2 )
func.func @sort() {
  %keys = arith.constant dense<[5.0, -1.0, 5.0, -1.0]> : tensor<4xf32>
  %tags = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  %r:2 = tm_tensor.sort dimension(0) outs(%keys, %tags : tensor<4xf32>, tensor<4xi32>) {
  ^bb0(%a: f32, %b: f32, %i: i32, %j: i32):
    %0 = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %0 : i1
  } -> tensor<4xf32>, tensor<4xi32>
  call @show(%r#1) : (tensor<4xi32>) -> ()
  return
}

// TEXT:  tm_tensor.topk dimension(0) ins(
// CHECK: ( 9, 9, 7, 3 )
// CHECK: ( 1, 5, 3, 0 )
func.func @topk() {
  %x = arith.constant dense<[3, 9, 2, 7, 3, 9]> : tensor<6xi32>
  %least = arith.constant dense<-100> : tensor<4xi32>
  %r:2 = tm_tensor.topk dimension(0) ins(%x : tensor<6xi32>) outs(%least, %least : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %0 = arith.cmpi sgt, %a, %b : i32
    tm_tensor.yield %0 : i1
  } -> tensor<4xi32>, tensor<4xi32>
  call @show(%r#0) : (tensor<4xi32>) -> ()
  call @show(%r#1) : (tensor<4xi32>) -> ()
  return
}

// The scale makes the scores equal. The rows see both values, one, and none.
// TEXT:  tm_tensor.attention {scale = 0.000000e+00 : f64} ins({{.*}}) outs(%{{.*}} : tensor<3x1xf16>) -> tensor<3x1xf16>
// CHECK: ( ( 3 ), ( 4 ), ( 0 ) )
func.func @attention() {
  %q = arith.constant dense<1.0> : tensor<3x1xf16>
  %v = arith.constant dense<[[2.0], [4.0]]> : tensor<2x1xf16>
  %mask = arith.constant dense<[[true, true], [false, true], [false, false]]> : tensor<3x2xi1>
  %r = tm_tensor.attention {scale = 0.0} ins(%q, %v, %v, %mask : tensor<3x1xf16>, tensor<2x1xf16>, tensor<2x1xf16>, tensor<3x2xi1>) outs(%q : tensor<3x1xf16>) -> tensor<3x1xf16>
  %wide = arith.extf %r : tensor<3x1xf16> to tensor<3x1xf32>
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %0 = vector.transfer_read %wide[%c0, %c0], %pad : tensor<3x1xf32>, vector<3x1xf32>
  vector.print %0 : vector<3x1xf32>
  return
}

func.func @show(%x: tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %0 = vector.transfer_read %x[%c0], %pad : tensor<4xi32>, vector<4xi32>
  vector.print %0 : vector<4xi32>
  return
}

func.func @main() {
  call @scan() : () -> ()
  call @scatter() : () -> ()
  call @sort() : () -> ()
  call @topk() : () -> ()
  call @attention() : () -> ()
  return
}
