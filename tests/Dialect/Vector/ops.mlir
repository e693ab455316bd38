// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @elements
func.func @elements(%x: f32, %i: index, %row: vector<4xf32>, %m: vector<2x4xf32>, %s: vector<[4]xf32>) {
  // CHECK-NEXT: vector.broadcast %arg0 : f32 to vector<f32>
  %0 = vector.broadcast %x : f32 to vector<f32>
  // CHECK-NEXT: vector.extract %0[] : f32 from vector<f32>
  %1 = vector.extract %0[] : f32 from vector<f32>
  // CHECK-NEXT: vector.insert %arg0, %arg3 [-1, %arg1] : f32 into vector<2x4xf32>
  %2 = vector.insert %x, %m[-1, %i] : f32 into vector<2x4xf32>
  // CHECK-NEXT: %3:4 = vector.to_elements %arg2 : vector<4xf32>
  %3:4 = vector.to_elements %row : vector<4xf32>
  // CHECK-NEXT: vector.from_elements %3#1, %arg0 : vector<1x2xf32>
  %4 = vector.from_elements %3#1, %x : vector<1x2xf32>
  // CHECK-NEXT: vector.extract_strided_slice %arg3 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %5 = vector.extract_strided_slice %m {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  // CHECK-NEXT: vector.insert_strided_slice %4, %arg3 {offsets = [1, 2], strides = [1, 1]} : vector<1x2xf32> into vector<2x4xf32>
  %6 = vector.insert_strided_slice %4, %m {offsets = [1, 2], strides = [1, 1]} : vector<1x2xf32> into vector<2x4xf32>
  // CHECK-NEXT: vector.shuffle %arg3, %5 [2, -1] : vector<2x4xf32>, vector<1x4xf32>
  %7 = vector.shuffle %m, %5 [2, -1] : vector<2x4xf32>, vector<1x4xf32>
  // CHECK-NEXT: %res1, %res2 = vector.deinterleave %arg2 : vector<4xf32> -> vector<2xf32>
  %8:2 = vector.deinterleave %row : vector<4xf32> -> vector<2xf32>
  // CHECK-NEXT: vector.interleave %res2, %res1 : vector<2xf32> -> vector<4xf32>
  %9 = vector.interleave %8#1, %8#0 : vector<2xf32> -> vector<4xf32>
  // CHECK-NEXT: vector.transpose %arg3, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %10 = vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  // CHECK-NEXT: vector.shape_cast %arg3 : vector<2x4xf32> to vector<8xf32>
  %11 = vector.shape_cast %m : vector<2x4xf32> to vector<8xf32>
  // CHECK-NEXT: vector.bitcast %arg3 : vector<2x4xf32> to vector<2x16xi8>
  %12 = vector.bitcast %m : vector<2x4xf32> to vector<2x16xi8>
  // CHECK-NEXT: vector.scalable.insert %arg2, %arg4[4] : vector<4xf32> into vector<[4]xf32>
  %13 = vector.scalable.insert %row, %s[4] : vector<4xf32> into vector<[4]xf32>
  // CHECK-NEXT: vector.scalable.extract %arg4[2] : vector<2xf32> from vector<[4]xf32>
  %14 = vector.scalable.extract %s[2] : vector<2xf32> from vector<[4]xf32>
  // CHECK-NEXT: vector.step : vector<[2]xindex>
  %15 = vector.step : vector<[2]xindex>
  // CHECK-NEXT: %vscale = vector.vscale
  %16 = vector.vscale
  // CHECK-NEXT: vector.print %arg2 : vector<4xf32> punctuation <comma>
  vector.print %row : vector<4xf32> punctuation <comma>
  // CHECK-NEXT: vector.print str "a\0A"
  vector.print str "a\n"
  // CHECK-NEXT: vector.print{{$}}
  vector.print punctuation <newline>
  return
}

#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

// CHECK-LABEL: @arithmetic
func.func @arithmetic(%x: f32, %row: vector<4xf32>, %m: vector<4x4xf32>, %on: vector<4xi1>) {
  // CHECK-NEXT: vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg1, %arg1, %arg0 {note} : vector<4xf32>, vector<4xf32> into f32
  %0 = vector.contract #dot %row, %row, %x {note} : vector<4xf32>, vector<4xf32> into f32
  // CHECK-NEXT: vector.outerproduct %arg1, %arg1, %arg2 {kind = #vector.kind<add>} : vector<4xf32>, vector<4xf32>
  %1 = vector.outerproduct %row, %row, %m : vector<4xf32>, vector<4xf32>
  // CHECK-NEXT: vector.outerproduct %arg1, %arg0 : vector<4xf32>, f32
  %2 = vector.outerproduct %row, %x : vector<4xf32>, f32
  // CHECK-NEXT: vector.fma %arg1, %arg1, %2 : vector<4xf32>
  %3 = vector.fma %row, %row, %2 : vector<4xf32>
  // CHECK-NEXT: vector.mask %arg3 { vector.reduction <maxnumf>, %arg1, %arg0 fastmath<nnan> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %4 = vector.mask %on { vector.reduction <maxnumf>, %row, %x fastmath<nnan> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  // CHECK-NEXT: vector.multi_reduction <mul>, %arg2, %arg1 [1] : vector<4x4xf32> to vector<4xf32>
  %5 = vector.multi_reduction <mul>, %m, %row [1] : vector<4x4xf32> to vector<4xf32>
  // CHECK-NEXT: %dest, %accumulated_value = vector.scan <add>, %arg2, %arg1 {inclusive = true, reduction_dim = 0 : i64} : vector<4x4xf32>, vector<4xf32>
  %6:2 = vector.scan <add>, %m, %row {inclusive = true, reduction_dim = 0} : vector<4x4xf32>, vector<4xf32>
  // CHECK-NEXT: vector.mask %arg3 { vector.yield } : vector<4xi1>
  vector.mask %on { } : vector<4xi1>
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<8x8xf32>, %t: tensor<?x?xf32>, %i: index, %x: f32, %at: vector<4xi32>) {
  // CHECK-NEXT: vector.create_mask %arg2 : vector<4xi1>
  %on = vector.create_mask %i : vector<4xi1>
  // CHECK-NEXT: vector.constant_mask [1, 2] : vector<2x4xi1>
  %box = vector.constant_mask [1, 2] : vector<2x4xi1>
  // CHECK-NEXT: vector.transfer_read %arg0[%arg2, %arg2], %arg3, %0 : memref<8x8xf32>, vector<4xf32>
  %row = vector.transfer_read %m[%i, %i], %x, %on {in_bounds = [false], permutation_map = affine_map<(i, j) -> (j)>} : memref<8x8xf32>, vector<4xf32>
  // The mask lies as the memory does.
  // CHECK-NEXT: vector.transfer_read %arg1[%arg2, %arg2], %arg3, %1 {in_bounds = [true, false], permutation_map = #map2} : tensor<?x?xf32>, vector<4x2xf32>
  %0 = vector.transfer_read %t[%i, %i], %x, %box {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<?x?xf32>, vector<4x2xf32>
  // CHECK-NEXT: %4 = vector.transfer_write %3, %arg1[%arg2, %arg2] : vector<4x2xf32>, tensor<?x?xf32>
  %1 = vector.transfer_write %0, %t[%i, %i] : vector<4x2xf32>, tensor<?x?xf32>
  // CHECK-NEXT: vector.load %arg0[%arg2, %arg2] {alignment = 16 : i64} : memref<8x8xf32>, vector<4xf32>
  %2 = vector.load %m[%i, %i] {alignment = 16, nontemporal = false} : memref<8x8xf32>, vector<4xf32>
  // CHECK-NEXT: vector.store %5, %arg0[%arg2, %arg2] {nontemporal = true} : memref<8x8xf32>, vector<4xf32>
  vector.store %2, %m[%i, %i] {nontemporal = true} : memref<8x8xf32>, vector<4xf32>
  // CHECK-NEXT: vector.maskedload %arg0[%arg2, %arg2], %0, %2 : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %3 = vector.maskedload %m[%i, %i], %on, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  // CHECK-NEXT: vector.compressstore %arg0[%arg2, %arg2], %0, %2 : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%i, %i], %on, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
  // CHECK-NEXT: vector.gather %arg1[%arg2, %arg2] [%arg4], %0, %2 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.gather %t[%i, %i][%at], %on, %row : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  // CHECK-NEXT: vector.scatter %arg1[%arg2, %arg2] [%arg4], %0, %2 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  %5 = vector.scatter %t[%i, %i][%at], %on, %row : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x?xf32>
  // CHECK-NEXT: vector.type_cast %arg0 : memref<8x8xf32> to memref<8xvector<8xf32>>
  %6 = vector.type_cast %m : memref<8x8xf32> to memref<8xvector<8xf32>>
  return
}
