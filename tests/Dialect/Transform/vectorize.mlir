// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// Each loop becomes a dimension of the vector, and a reduction loop is reduced away.
// CHECK-LABEL: @row_maxima
// CHECK:       %[[ROWS:.*]] = vector.transfer_read %arg0{{.*}} vector<3x5xf32>
// CHECK:       %[[START:.*]] = vector.transfer_read %arg1{{.*}} vector<3xf32>
// CHECK:       %[[MAX:.*]] = vector.multi_reduction <maximumf>, %[[ROWS]], %[[START]] [1]
// CHECK:       vector.transfer_write %[[MAX]], %arg1
func.func @row_maxima(%x: tensor<3x5xf32>, %start: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.reduce { arith.maximumf } ins(%x : tensor<3x5xf32>) outs(%start : tensor<3xf32>) dimensions = [1]
  return %r : tensor<3xf32>
}

// Like a pad, a pack reads past the end, where the transfer gives the padding.
// CHECK-LABEL: @pack
// CHECK:       %[[TWO:.*]] = arith.constant 2.0
// CHECK:       vector.transfer_read %arg0{{.*}}, %[[TWO]] : tensor<7xf32>, vector<8xf32>
// CHECK:       vector.shape_cast {{.*}} to vector<2x4xf32>
func.func @pack(%a: tensor<7xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %v = arith.constant 2.0 : f32
  %p = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return %p : tensor<2x4xf32>
}

// A window is unrolled: one slice of the image for each tap.
// CHECK-LABEL: @window
// CHECK:       vector.extract_strided_slice {{.*}} {offsets = [0], sizes = [4], strides = [1]}
// CHECK:       vector.extract_strided_slice {{.*}} {offsets = [1], sizes = [4], strides = [1]}
// CHECK-COUNT-2: vector.outerproduct
func.func @window(%x: tensor<5xf32>, %w: tensor<2xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<5xf32>, tensor<2xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.reduce", "linalg.pack", "linalg.conv_1d"]} in %root : (!op) -> !op
    transform.structured.vectorize %ops : !op
    transform.yield
  }
}

// -----

// With vector sizes, a mask switches off the lanes past the end.
// CHECK-LABEL: @dynamic
// CHECK:       %[[SIZE:.*]] = tensor.dim %arg0
// CHECK:       %[[MASK:.*]] = vector.create_mask %[[SIZE]] : vector<8xi1>
// CHECK:       vector.mask %[[MASK]] { vector.transfer_read %arg0
// CHECK:       math.exp {{.*}} : vector<8xf32>
// CHECK:       vector.mask %[[MASK]] { vector.transfer_write
func.func @dynamic(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.exp ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @pad
// CHECK:       vector.mask {{.*}} { vector.transfer_read %arg0[{{.*}}], %arg1
// CHECK:       vector.transfer_write {{.*}} : vector<8xf32>, tensor<8xf32>
func.func @pad(%x: tensor<?xf32>, %v: f32, %n: index) -> tensor<8xf32> {
  %r = tensor.pad %x low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.exp", "tensor.pad"]} in %root : (!op) -> !op
    transform.structured.vectorize %ops vector_sizes [8] : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @product
// CHECK:       vector.contract {{.*}} : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
func.func @product(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @lookup
// CHECK:       vector.gather %arg0
func.func @lookup(%table: tensor<9xf32>, %keys: tensor<4xindex>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.map ins(%keys : tensor<4xindex>) outs(%y : tensor<4xf32>) (%key: index, %old: f32) {
    %v = tensor.extract %table[%key] : tensor<9xf32>
    linalg.yield %v : f32
  }
  return %r : tensor<4xf32>
}

// What has a dynamic size is passed over.
// CHECK-LABEL: @left_alone
// CHECK-NEXT:  linalg.exp
func.func @left_alone(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.structured.vectorize_children_and_apply_patterns %functions : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @accumulator
// CHECK:       %[[START:.*]] = vector.transfer_read %arg0
// CHECK-NEXT:  %[[END:.*]] = scf.for {{.*}} iter_args(%{{.*}} = %[[START]])
// CHECK:       }
// CHECK-NEXT:  vector.transfer_write %[[END]], %arg0
func.func @accumulator(%sums: memref<4xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %pad = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c9 step %c1 {
    %old = vector.transfer_read %sums[%c0], %pad : memref<4xf32>, vector<4xf32>
    %new = arith.addf %old, %v : vector<4xf32>
    vector.transfer_write %new, %sums[%c0] : vector<4xf32>, memref<4xf32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.structured.hoist_redundant_vector_transfers %functions : (!op) -> !op
    transform.yield
  }
}

// -----

func.func @vector_too_short(%x: tensor<9xf32>) -> tensor<9xf32> {
  // expected-error @below {{Attempted to vectorize, but failed}}
  %r = linalg.exp ins(%x : tensor<9xf32>) outs(%x : tensor<9xf32>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    transform.structured.vectorize %op vector_sizes [8] : !op
    transform.yield
  }
}
