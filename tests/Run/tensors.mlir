// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s

#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>

func.func @main() -> (tensor<2x1xi32>, tensor<4xi32>, tensor<2x3xi32>, tensor<2xi32>, tensor<index>,
                      tensor<4xi32>, tensor<2xf32>) {
  %x = arith.constant dense<[3, 9, 4, 1]> : tensor<4xi32>
  %at = arith.constant dense<[[3], [0]]> : tensor<2x1xindex>
  %zero = arith.constant 0 : i32

  // CHECK: result 0: tensor<2x1xi32> =
  // CHECK-NEXT: [1],
  // CHECK-NEXT: [3]
  %gathered = tensor.gather %x[%at] gather_dims([0]) : (tensor<4xi32>, tensor<2x1xindex>) -> tensor<2x1xi32>
  // CHECK: result 1: tensor<4xi32> = [3, ?, ?, 1]
  %empty = tensor.empty() : tensor<4xi32>
  %scattered = tensor.scatter %gathered into %empty[%at] scatter_dims([0]) unique
      : (tensor<2x1xi32>, tensor<4xi32>, tensor<2x1xindex>) -> tensor<4xi32>

  // CHECK: result 2: tensor<2x3xi32> =
  // CHECK-NEXT: [3, 9, 4],
  // CHECK-NEXT: [1, 0, 0]
  %tiles = tensor.empty() : tensor<2x3xi32>
  %packed = linalg.pack %x padding_value(%zero : i32) inner_dims_pos = [0] inner_tiles = [3] into %tiles
      : tensor<4xi32> -> tensor<2x3xi32>

  // Two iterations write each element, and the later one wins.
  // CHECK: result 3: tensor<2xi32> = [9, 1]
  %pair = tensor.empty() : tensor<2xi32>
  %last = linalg.generic {indexing_maps = [#each, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi32>) outs(%pair : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2xi32>

  // CHECK: result 4: tensor<index> = 1
  %least = arith.constant dense<0> : tensor<i32>
  %nowhere = tensor.empty() : tensor<index>
  %best:2 = linalg.generic {indexing_maps = [#each, #all, #all], iterator_types = ["reduction"]}
      ins(%x : tensor<4xi32>) outs(%least, %nowhere : tensor<i32>, tensor<index>) {
  ^bb0(%in: i32, %max: i32, %where: index):
    %i = linalg.index 0 : index
    %better = arith.cmpi sgt, %in, %max : i32
    %new_max = arith.maxsi %in, %max : i32
    %new_where = arith.select %better, %i, %where : index
    linalg.yield %new_max, %new_where : i32, index
  } -> (tensor<i32>, tensor<index>)

  // CHECK: result 5: tensor<4xi32> = [4, 1, 3, 9]
  %swapped = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<4xi32> {
    %j = affine.apply affine_map<(i) -> (2 - i)>(%i)
    %half = tensor.extract_slice %x[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %half into %out[%j] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }

  // CHECK: result 6: tensor<2xf32> = [0.5, 0.5]
  %large = arith.constant dense<1000.0> : tensor<2xf32>
  %softmax = linalg.softmax dimension(0) ins(%large : tensor<2xf32>) outs(%large : tensor<2xf32>) -> tensor<2xf32>

  return %gathered, %scattered, %packed, %last, %best#1, %swapped, %softmax
      : tensor<2x1xi32>, tensor<4xi32>, tensor<2x3xi32>, tensor<2xi32>, tensor<index>, tensor<4xi32>, tensor<2xf32>
}
