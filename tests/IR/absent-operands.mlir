// RUN: pyopt %s | FileCheck %s

// What introduces an optional operand may stand without it.
// CHECK: vector.reduction <add>, %arg0 fastmath<reassoc> :
// CHECK: memref.realloc %arg1 :
// CHECK: affine.dma_start %arg1[0], %arg2[0], %arg1[0], %arg3 :
// CHECK: memref.dma_start %arg1[%arg3], %arg2[%arg3], %arg3, %arg1[%arg3] :
func.func @f(%v: vector<4xf32>, %a: memref<8xf32>, %b: memref<8xf32, 1>, %n: index) {
  %r = vector.reduction <add>, %v, fastmath<reassoc> : vector<4xf32> into f32
  %m = memref.realloc %a() : memref<8xf32> to memref<9xf32>
  affine.dma_start %a[0], %b[0], %a[0], %n, : memref<8xf32>, memref<8xf32, 1>, memref<8xf32>
  memref.dma_start %a[%n], %b[%n], %n, %a[%n], : memref<8xf32>, memref<8xf32, 1>, memref<8xf32>
  return
}

// An argument that is not marked may be consumed.
// CHECK: transform.named_sequence @consumes
module attributes {transform.with_named_sequence} {
  transform.named_sequence @consumes(%op: !transform.any_op) {
    %r = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
