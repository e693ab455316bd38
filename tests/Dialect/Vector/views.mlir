// Views whose rows are not adjacent, and masks of any size, run as they are written.
// REQUIRES: pyopt
// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt %s --canonicalize --lower-to-llvm | pyopt-run - --native | FileCheck %s

memref.global @numbers : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

!narrow = memref<3x2xi32, strided<[4, 1], offset: 1>>
!any = memref<?x?xi32, strided<[?, ?], offset: ?>>

func.func @gather(%m: !any, %i: index, %j: index, %offsets: vector<4xi8>, %on: vector<4xi1>) {
  %other = arith.constant dense<-1> : vector<4xi32>
  %v = vector.gather %m[%i, %j] [%offsets], %on, %other : !any, vector<4xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

func.func @collapse(%m: memref<3x4xi32>, %width: index) {
  %c2 = arith.constant 2 : index
  %s = memref.subview %m[0, 0] [3, %width] [1, 1] : memref<3x4xi32> to memref<3x?xi32, strided<[4, 1]>>
  %flat = memref.collapse_shape %s [[0, 1]] : memref<3x?xi32, strided<[4, 1]>> into memref<?xi32, strided<[?]>>
  %x = memref.load %flat[%c2] : memref<?xi32, strided<[?]>>
  vector.print %x : i32
  return
}

func.func @mask(%size: index) {
  %mask = vector.create_mask %size : vector<4xi1>
  %end = vector.extract_strided_slice %mask {offsets = [2], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  vector.print %end : vector<2xi1>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %none = arith.constant dense<false> : vector<4xi1>
  %zeros = arith.constant dense<0> : vector<4xi32>
  %m = memref.get_global @numbers : memref<3x4xi32>
  %narrow = memref.subview %m[0, 1] [3, 2] [1, 1] : memref<3x4xi32> to !narrow

  // CHECK: ( 1, 2, 5, 6 )
  %step = vector.step : vector<4xindex>
  %run = vector.gather %narrow[%c0, %c0] [%step], %all, %zeros : !narrow, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %run : vector<4xi32>

  // CHECK-NEXT: ( 1, 2, 9, 10 )
  %offsets = arith.constant dense<[-3, -2, 1, 2]> : vector<4xi8>
  %view = memref.cast %narrow : !narrow to !any
  call @gather(%view, %c1, %c1, %offsets, %all) : (!any, index, index, vector<4xi8>, vector<4xi1>) -> ()

  // CHECK-NEXT: ( -1, -1, -1, -1 )
  %empty = memref.subview %m[%c0, %c0] [%c1, %c0] [%c1, %c1] : memref<3x4xi32> to !any
  call @gather(%empty, %c0, %c0, %offsets, %none) : (!any, index, index, vector<4xi8>, vector<4xi1>) -> ()

  // CHECK-NEXT: 8
  // CHECK-NEXT: 2
  call @collapse(%m, %c1) : (memref<3x4xi32>, index) -> ()
  call @collapse(%m, %c4) : (memref<3x4xi32>, index) -> ()

  // CHECK-NEXT: ( ( 0, 0, 0, 3 ), ( 4, 0, 0, 7 ), ( 8, 9, 10, 11 ) )
  vector.scatter %narrow[%c0, %c0] [%step], %all, %zeros : !narrow, vector<4xindex>, vector<4xi1>, vector<4xi32>
  %whole = vector.load %m[%c0, %c0] : memref<3x4xi32>, vector<3x4xi32>
  vector.print %whole : vector<3x4xi32>

  // CHECK-NEXT: 4
  %rows = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %buffer = memref.alloc() : memref<2x3xi32>
  %cast = vector.type_cast %buffer : memref<2x3xi32> to memref<vector<2x3xi32>>
  memref.store %rows, %cast[] : memref<vector<2x3xi32>>
  %first = memref.load %buffer[%c1, %c0] : memref<2x3xi32>
  vector.print %first : i32

  // CHECK-NEXT: ( 1, 1 )
  // CHECK-NEXT: ( 0, 0 )
  // CHECK-NEXT: ( 0, 0 )
  %large = arith.constant 4294967298 : index
  %negative = arith.constant -4294967292 : index
  %least = arith.constant -9223372036854775808 : index
  call @mask(%large) : (index) -> ()
  call @mask(%negative) : (index) -> ()
  call @mask(%least) : (index) -> ()
  return
}
