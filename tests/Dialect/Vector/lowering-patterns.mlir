// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: @product
// CHECK-NEXT:    %[[A:.*]] = vector.extract %arg0[0]
// CHECK-NEXT:    %[[B:.*]] = vector.extract %arg1[0]
// CHECK-NEXT:    %[[WIDE_A:.*]] = arith.extf %[[A]]
// CHECK-NEXT:    %[[WIDE_B:.*]] = arith.extf %[[B]]
// CHECK-NEXT:    vector.outerproduct %[[WIDE_A]], %[[WIDE_B]], %arg2
func.func @product(%a: vector<1x2xf16>, %b: vector<1x4xf16>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<1x2xf16>, vector<1x4xf16> into vector<2x4xf32>
  return %r : vector<2x4xf32>
}

// CHECK-LABEL: @not_a_sum
// CHECK-NEXT:    vector.contract
func.func @not_a_sum(%a: vector<4xf32>, %c: f32) -> f32 {
  %r = vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"], kind = #vector.kind<maxnumf>
  } %a, %a, %c : vector<4xf32>, vector<4xf32> into f32
  return %r : f32
}

// CHECK-LABEL: @row_sums
// CHECK-COUNT-2: vector.reduction <add>, %{{.*}}, %{{.*}} : vector<4xf32> into f32
func.func @row_sums(%m: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <add>, %m, %acc [1] : vector<2x4xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: @transpose
// CHECK:         vector.insert_strided_slice %{{.*}} {offsets = [3], strides = [1]} : vector<3xf32> into vector<6xf32>
// CHECK-NEXT:    vector.shuffle %{{.*}} [0, 3, 1, 4, 2, 5]
// CHECK-COUNT-3: vector.extract_strided_slice
func.func @transpose(%m: vector<2x3xf32>) -> vector<3x2xf32> {
  %r = vector.transpose %m, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}

// Only the last read stays in bounds and in order, once its broadcast is taken out.
// CHECK-LABEL: @reads
// CHECK:         vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT:    %[[ROW:.*]] = vector.load %arg0[%arg1, %arg1] : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT:    vector.insert %[[ROW]], %{{.*}} [0]
// CHECK-NEXT:    vector.insert %[[ROW]], %{{.*}} [1]
func.func @reads(%m: memref<?x?xf32>, %i: index, %x: f32) -> (vector<4xf32>, vector<2x4xf32>) {
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %m[%i, %i], %x {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, j)>} : memref<?x?xf32>, vector<2x4xf32>
  return %0, %1 : vector<4xf32>, vector<2x4xf32>
}

// CHECK-LABEL: @mask
// CHECK:         %[[ROW:.*]] = vector.create_mask %arg1 : vector<4xi1>
// CHECK-COUNT-2: arith.select %{{.*}}, %[[ROW]], %cst{{.*}} : vector<4xi1>
func.func @mask(%m: index, %n: index) -> vector<2x4xi1> {
  %r = vector.create_mask %m, %n : vector<2x4xi1>
  return %r : vector<2x4xi1>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.apply_patterns.vector.lower_contraction{{$}}
    // CHECK-NEXT: lower_multi_reduction lowering_strategy = innerreduction
    // CHECK-NEXT: lower_transpose lowering_strategy = shuffle_1d
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
      transform.apply_patterns.vector.lower_transpose lowering_strategy = "shuffle_1d"
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 1
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}
