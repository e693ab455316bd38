// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @pack
// CHECK:       linalg.pack %arg0 inner_dims_pos = [0, 1] inner_tiles = [4, 2]
// CHECK:       linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]
// CHECK:       linalg.generic {{.*}} -> (d1, d2, d4)>
// CHECK:       linalg.unpack {{.*}} into %arg2
func.func @pack(%a: tensor<8x6xf32>, %b: tensor<6x5xf32>, %c: tensor<8x5xf32>) -> tensor<8x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x6xf32>, tensor<6x5xf32>) outs(%c : tensor<8x5xf32>) -> tensor<8x5xf32>
  return %r : tensor<8x5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %op packed_sizes = [4, 0, 2] : (!op) -> !op
    %rhs = transform.get_producer_of_operand %packed[1] : (!op) -> !op
    transform.structured.pack_transpose %rhs with_compute_op(%packed) outer_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @lower
// CHECK:       tensor.pad %arg0 low[0] high[1]
// CHECK:       tensor.expand_shape {{.*}} output_shape [2, 4]
// CHECK:       linalg.transpose
// CHECK:       tensor.collapse_shape
// CHECK:       tensor.extract_slice {{.*}}[0] [7] [1]
func.func @lower(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %v: f32) -> tensor<7xf32> {
  %p = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4xf32> -> tensor<7xf32>
  return %r : tensor<7xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
        !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @pad_tile
// CHECK:       scf.for
// CHECK:       tensor.pad
// CHECK:       linalg.matmul {{.*}} : tensor<8x4xf32>, tensor<4x5xf32>)
// CHECK:       linalg.copy
func.func @pad_tile(%a: tensor<8x6xf32>, %b: tensor<6x5xf32>, %c: tensor<8x5xf32>) -> tensor<8x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x6xf32>, tensor<6x5xf32>) outs(%c : tensor<8x5xf32>) -> tensor<8x5xf32>
  return %r : tensor<8x5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [0, 0, 4] : (!op) -> (!op, !op)
    transform.structured.pad %tile {padding_dimensions = [2], padding_values = ["0.0", "0.0", "0.0"], copy_back_op = "linalg.copy"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @split
// CHECK:       tensor.expand_shape %arg0 {{.*}} into tensor<8x3x2xi32>
// CHECK:       linalg.fill {{.*}} -> tensor<3x8x5xi32>
// CHECK:       ["reduction", "parallel", "parallel"]
func.func @split(%a: tensor<8x6xi32>, %b: tensor<6x5xi32>, %c: tensor<8x5xi32>) -> tensor<8x5xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x6xi32>, tensor<6x5xi32>) outs(%c : tensor<8x5xi32>) -> tensor<8x5xi32>
  return %r : tensor<8x5xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.split_reduction %op {split_factor = 3} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @threads
// CHECK:       scf.forall (%{{.*}}) in (3) {{.*}} -> (tensor<8x5x3xf32>)
// CHECK:       linalg.matmul
// CHECK:       linalg.reduce {{.*}} dimensions = [2]
func.func @threads(%a: tensor<8x6xf32>, %b: tensor<6x5xf32>, %c: tensor<8x5xf32>) -> tensor<8x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x6xf32>, tensor<6x5xf32>) outs(%c : tensor<8x5xf32>) -> tensor<8x5xf32>
  return %r : tensor<8x5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 3] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @columns
// CHECK:       linalg.transpose ins(%arg1
// CHECK:       linalg.matmul indexing_maps = {{.*}} -> (d1, d2)>
func.func @columns(%a: tensor<8x6xf32>, %b: tensor<6x5xf32>, %c: tensor<8x5xf32>) -> tensor<8x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x6xf32>, tensor<6x5xf32>) outs(%c : tensor<8x5xf32>) -> tensor<8x5xf32>
  return %r : tensor<8x5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.transpose_matmul %op <rhs> : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @one_row
// CHECK:       linalg.transpose ins(%arg1 {{.*}} permutation = [1, 2, 3, 0]
// CHECK:       linalg.conv_1d_nwc_wcf {{.*}} -> tensor<1x6x4xf32>
func.func @one_row(%a: tensor<1x1x8x2xf32>, %w: tensor<4x1x3x2xf32>, %c: tensor<1x1x6x4xf32>) -> tensor<1x1x6x4xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %w : tensor<1x1x8x2xf32>, tensor<4x1x3x2xf32>) outs(%c : tensor<1x1x6x4xf32>) -> tensor<1x1x6x4xf32>
  return %r : tensor<1x1x6x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!op) -> !op
    %hwcf = transform.structured.transpose_conv2d %op : (!op) -> !op
    transform.structured.decompose %hwcf : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @destination
// CHECK:       tensor.empty() : tensor<2xf32>
// CHECK-COUNT-2: tensor.insert %arg0
func.func @destination(%x: f32) -> tensor<2xf32> {
  %r = tensor.from_elements %x, %x : tensor<2xf32>
  return %r : tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.from_elements"]} in %root : (!op) -> !op
    transform.structured.rewrite_in_destination_passing_style %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @promote
// CHECK:       memref.alloca() {alignment = 16 : i64} : memref<16xi8>
// CHECK:       linalg.copy ins(%subview
// CHECK:       linalg.exp
// CHECK:       linalg.copy {{.*}} outs(%subview :
func.func @promote(%a: memref<4xf32>, %b: memref<9xf32>) {
  %v = memref.subview %b[1] [4] [2] : memref<9xf32> to memref<4xf32, strided<[2], offset: 1>>
  linalg.exp ins(%a : memref<4xf32>) outs(%v : memref<4xf32, strided<[2], offset: 1>>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    transform.structured.promote %op {use_alloca, alignment = 16} : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @loops
// CHECK:       scf.for {{.*}} step %c4
// CHECK-COUNT-3: linalg.matmul {{.*}} -> tensor<{{[2?]}}x5xf32>
// CHECK:       scf.for {{.*}} to %c11
func.func @loops(%a: tensor<11x6xf32>, %b: tensor<6x5xf32>, %c: tensor<11x5xf32>) -> tensor<11x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<11x6xf32>, tensor<6x5xf32>) outs(%c : tensor<11x5xf32>) -> tensor<11x5xf32>
  return %r : tensor<11x5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !transform.op<"scf.for">)
    %whole, %rest = transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!op, !op)
    transform.loop.hoist_loop_invariant_subsets %rest : !op
    transform.apply_licm to %rest : !op
    transform.loop.unroll %whole {factor = 2} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @affine
// CHECK:       affine.for %{{.*}} = 0 to 4 step 2
// CHECK-COUNT-3: affine.store
func.func @affine(%m: memref<5xf32>, %x: f32) {
  affine.for %i = 0 to 5 {
    affine.store %x, %m[%i] : memref<5xf32>
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    transform.loop.unroll %op {factor = 2} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @add_into_dest
// CHECK:       linalg.matmul {{.*}} outs(%arg1
// CHECK-NOT:   linalg.add
func.func @add_into_dest(%a: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %zero = arith.constant dense<0.0> : tensor<2x2xf32>
  %m = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%zero : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.add ins(%m, %c : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @concat
// CHECK:       tensor.insert_slice %arg0 into %{{.*}}[0] [2] [1]
// CHECK:       tensor.insert_slice %arg0 into %{{.*}}[2] [2] [1]
func.func @concat(%a: tensor<2xf32>) -> tensor<4xf32> {
  %r = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.decompose_concat
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @shared_empty
// CHECK:       tensor.empty() : tensor<4xf32>
// CHECK-COUNT-2: tensor.extract_slice
func.func @shared_empty() -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %x = tensor.extract_slice %e[0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  %y = tensor.extract_slice %e[1] [3] [1] : tensor<4xf32> to tensor<3xf32>
  %r = tensor.concat dim(0) %x, %y : (tensor<1xf32>, tensor<3xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
    } : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @one_tile
// CHECK:       tensor.pad %arg0 low[0, 0] high[3, 0]
// CHECK:       linalg.transpose {{.*}} permutation = [1, 0]
// CHECK:       tensor.insert_slice {{.*}} [1, 1, 2, 8]
func.func @one_tile(%a: tensor<5x2xf32>, %b: tensor<1x1x2x8xf32>, %v: f32) -> tensor<1x1x2x8xf32> {
  %r = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [1, 0] inner_tiles = [2, 8] into %b : tensor<5x2xf32> -> tensor<1x1x2x8xf32>
  return %r : tensor<1x1x2x8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !op
    transform.yield
  }
}
