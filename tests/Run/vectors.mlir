// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s
// RUN: not pyopt-run %s --entry overrun 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: pyopt-run %s --entry poison | FileCheck %s --check-prefix=POISON
// RUN: pyopt-run %s --native | FileCheck %s

memref.global "private" @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  call @values() : () -> ()
  call @reductions() : () -> ()
  call @memory() : () -> ()
  return
}

func.func @values() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  // CHECK: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %t : vector<3x2xi32>
  // CHECK-NEXT: ( 6, 1, 5, 2 )
  %a = vector.extract %m[0] : vector<3xi32> from vector<2x3xi32>
  %b = vector.extract %m[1] : vector<3xi32> from vector<2x3xi32>
  %s = vector.shuffle %a, %b [5, 0, 4, 1] : vector<3xi32>, vector<3xi32>
  vector.print %s : vector<4xi32>
  // CHECK-NEXT: ( 1, 4, 2, 5, 3, 6 )
  %i = vector.interleave %a, %b : vector<3xi32> -> vector<6xi32>
  vector.print %i : vector<6xi32>
  // CHECK-NEXT: ( 4294967302, 8589934597 )
  %wide = vector.bitcast %s : vector<4xi32> to vector<2xi64>
  vector.print %wide : vector<2xi64>
  // CHECK-NEXT: ( ( 1, 6, 1 ), ( 4, 5, 6 ) )
  %two = vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  %put = vector.insert_strided_slice %two, %m {offsets = [0, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %put : vector<2x3xi32>
  return
}

func.func @reductions() {
  %m = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %v = arith.constant dense<[1.0, -1.0, 0.5]> : vector<3xf32>
  %acc = arith.constant dense<10.0> : vector<2xf32>
  // CHECK-NEXT: ( 10.5, 12 )
  %dot = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } %m, %v, %acc : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  vector.print %dot : vector<2xf32>
  // CHECK-NEXT: ( 13, 10 )
  %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
  %sums = vector.mask %mask {
    vector.multi_reduction <add>, %m, %acc [1] : vector<2x3xf32> to vector<2xf32>
  } : vector<2x3xi1> -> vector<2xf32>
  vector.print %sums : vector<2xf32>
  // CHECK-NEXT: -1
  %least = vector.reduction <minimumf>, %v : vector<3xf32> into f32
  vector.print %least : f32
  // CHECK-NEXT: ( ( 11, -8, 8 ), ( 14, -5, 11 ) )
  %outer = vector.outerproduct %acc, %v, %m : vector<2xf32>, vector<3xf32>
  vector.print %outer : vector<2x3xf32>
  return
}

func.func @memory() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  // CHECK-NEXT: ( ( 2, 5, -1 ), ( 3, 6, -1 ), ( -1, -1, -1 ) )
  %read = vector.transfer_read %table[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<2x3xi32>, vector<3x3xi32>
  vector.print %read : vector<3x3xi32>
  // CHECK-NEXT: ( 3, 9, 1 )
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %offsets = arith.constant dense<[2, 100, 0]> : vector<3xindex>
  %nines = arith.constant dense<9> : vector<3xi32>
  %got = vector.gather %table[%c0, %c0] [%offsets], %mask, %nines
      : memref<2x3xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %got : vector<3xi32>
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 3, 1 ) )
  vector.compressstore %table[%c1, %c1], %mask, %got : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  %all = vector.load %table[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>
  // CHECK-NEXT: ( 4, 3, 1 )
  %cell = memref.alloca() : memref<vector<2x3xi32>>
  memref.store %all, %cell[] : memref<vector<2x3xi32>>
  %copy = memref.load %cell[] : memref<vector<2x3xi32>>
  %row = vector.extract %copy[1] : vector<3xi32> from vector<2x3xi32>
  vector.print %row : vector<3xi32>
  return
}

// BOUNDS: 'vector.transfer_read' op is out of bounds: index 3 in dimension 0, whose size is 3
func.func @overrun(%t: tensor<?xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0.0 : f32
  %short = tensor.splat %pad[%c3] : tensor<?xf32>
  %v = vector.transfer_read %short[%c0], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// POISON: ( 1, ? )
// POISON-NEXT: ( ( 0, 1 ), ( 1, 2 ) )
func.func @poison() {
  %v = vector.step : vector<2xindex>
  %s = vector.shuffle %v, %v [1, -1] : vector<2xindex>, vector<2xindex>
  vector.print %s : vector<2xindex>
  %ones = arith.constant dense<1> : vector<2x2xindex>
  %sums, %last = vector.scan <add>, %ones, %v {inclusive = false, reduction_dim = 0} : vector<2x2xindex>, vector<2xindex>
  vector.print %sums : vector<2x2xindex>
  return
}
