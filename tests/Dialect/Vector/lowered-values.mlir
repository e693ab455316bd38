// mlir-opt 22 gives other values for these, or does not lower them.
// REQUIRES: pyopt
// RUN: pyopt %s --cse --lower-to-llvm | pyopt-run - --native | FileCheck %s

memref.global @flags : memref<4xi1> = dense<[true, false, true, true]>
memref.global @numbers : memref<2x3x2xi32> = dense<[[[1, 2], [3, 4], [5, 6]], [[7, 8], [9, 10], [11, 12]]]>

func.func @masked_maximum(%v: vector<2xf32>, %on: vector<2xi1>) {
  %all = vector.reduction <maximumf>, %v : vector<2xf32> into f32
  %some = vector.mask %on { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  vector.print %all : f32 punctuation <comma>
  vector.print %some : f32
  return
}

func.func @swapped_product(%a: vector<2x1xi32>, %b: vector<1x3xi32>, %on: vector<2x3x1xi1>) {
  %zero = arith.constant dense<0> : vector<3x2xi32>
  %r = vector.mask %on {
    vector.contract {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>],
      iterator_types = ["parallel", "parallel", "reduction"]
    } %a, %b, %zero : vector<2x1xi32>, vector<1x3xi32> into vector<3x2xi32>
  } : vector<2x3x1xi1> -> vector<3x2xi32>
  vector.print %r : vector<3x2xi32>
  return
}

func.func @reads(%i: index, %outer: vector<2xi1>, %inner: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %padding = arith.constant -1 : i32
  %numbers = memref.get_global @numbers : memref<2x3x2xi32>
  %both = vector.mask %outer {
    vector.transfer_read %numbers[%c0, %c0, %c0], %padding, %inner : memref<2x3x2xi32>, vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  vector.print %both : vector<2xi32>

  %nines = arith.constant dense<9> : vector<1x2x2xi32>
  %edge = vector.transfer_read %numbers[%c0, %i, %c0], %padding : memref<2x3x2xi32>, vector<2x2xi32>
  %inserted = vector.insert %edge, %nines [0] : vector<2x2xi32> into vector<1x2x2xi32>
  vector.print %inserted : vector<1x2x2xi32>

  %box = vector.load %numbers[%c0, %c0, %c0] : memref<2x3x2xi32>, vector<3x2xi32>
  %row = vector.extract %box[%i] : vector<2xi32> from vector<3x2xi32>
  vector.print %row : vector<2xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %first = arith.constant dense<[true, false]> : vector<2xi1>
  %second = arith.constant dense<[false, true]> : vector<2xi1>

  // CHECK: ( 1, 0, 1, 1 )
  %flags = memref.get_global @flags : memref<4xi1>
  %loaded = vector.load %flags[%c0] : memref<4xi1>, vector<4xi1>
  vector.print %loaded : vector<4xi1>

  // CHECK-NEXT: -3, -5
  %negative = arith.constant dense<[-5.0, -3.0]> : vector<2xf32>
  call @masked_maximum(%negative, %first) : (vector<2xf32>, vector<2xi1>) -> ()

  // CHECK-NEXT: ( ( 3, 0 ), ( 4, 0 ), ( 0, 0 ) )
  %a = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %b = arith.constant dense<[[3, 4, 5]]> : vector<1x3xi32>
  %on = vector.constant_mask [1, 2, 1] : vector<2x3x1xi1>
  call @swapped_product(%a, %b, %on) : (vector<2x1xi32>, vector<1x3xi32>, vector<2x3x1xi1>) -> ()

  // CHECK-NEXT: ( -1, -1 )
  // CHECK-NEXT: ( ( ( 5, 6 ), ( -1, -1 ) ) )
  // CHECK-NEXT: ( 5, 6 )
  call @reads(%c2, %first, %second) : (index, vector<2xi1>, vector<2xi1>) -> ()
  return
}
