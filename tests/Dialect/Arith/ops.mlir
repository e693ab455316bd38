// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @ops(
func.func @ops(%i: i32, %n: index, %f: f32, %t: tensor<?xf32>, %v: vector<[4]xi8>, %m: memref<2xi32>, %b: i1, %mask: tensor<?xi1>) {
  // CHECK-NEXT: %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : index
  // CHECK-NEXT: %c-1_i8 = arith.constant {tag} -1 : i8
  %minus = arith.constant {tag} 255 : i8
  // CHECK-NEXT: %true = arith.constant true
  %yes = arith.constant 1 : i1
  // CHECK-NEXT: %cst = arith.constant 5.000000e-01 : bf16
  %half = arith.constant 0.5 : bf16
  // CHECK-NEXT: %cst_0 = arith.constant dense<[1, 2]> : tensor<2xui8>
  %table = arith.constant dense<[1, 2]> : tensor<2xui8>
  // CHECK-NEXT: = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
  %0 = arith.addi %i, %i overflow<nuw, nsw> : i32
  // CHECK-NEXT: = arith.shli %arg4, %arg4 : vector<[4]xi8>
  %1 = arith.shli %v, %v overflow<none> : vector<[4]xi8>
  // CHECK-NEXT: = arith.divsi %arg1, %arg1 exact {tag} : index
  %2 = arith.divsi %n, %n exact {tag} : index
  // CHECK-NEXT: = arith.floordivsi %arg0, %arg0 : i32
  %3 = arith.floordivsi %i, %i : i32
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  %4:2 = arith.addui_extended %i, %i : i32, i1
  // CHECK-NEXT: %low, %high = arith.mulsi_extended %arg1, %arg1 : index
  %5:2 = arith.mulsi_extended %n, %n : index
  // CHECK-NEXT: = arith.negf %arg2 fastmath<nnan,ninf> : f32
  %6 = arith.negf %f fastmath<ninf, nnan> : f32
  // CHECK-NEXT: = arith.mulf %arg3, %arg3 fastmath<fast> : tensor<?xf32>
  %7 = arith.mulf %t, %t fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : tensor<?xf32>
  // CHECK-NEXT: = arith.maxnumf %arg2, %arg2 : f32
  %8 = arith.maxnumf %f, %f fastmath<none> : f32
  // CHECK-NEXT: = arith.extsi %arg4 : vector<[4]xi8> to vector<[4]xi16>
  %9 = arith.extsi %v : vector<[4]xi8> to vector<[4]xi16>
  // CHECK-NEXT: = arith.trunci %arg0 overflow<nuw> : i32 to i8
  %10 = arith.trunci %i overflow<nuw> : i32 to i8
  // CHECK-NEXT: = arith.extf %arg2 fastmath<none> : f32 to f64
  %11 = arith.extf %f fastmath<none> : f32 to f64
  // CHECK-NEXT: = arith.truncf %arg2 toward_zero fastmath<contract> : f32 to f8E5M2
  %12 = arith.truncf %f toward_zero fastmath<contract> : f32 to f8E5M2
  // CHECK-NEXT: = arith.fptoui %arg3 : tensor<?xf32> to tensor<?xi8>
  %13 = arith.fptoui %t : tensor<?xf32> to tensor<?xi8>
  // CHECK-NEXT: = arith.index_castui %arg5 : memref<2xi32> to memref<2xindex>
  %14 = arith.index_castui %m : memref<2xi32> to memref<2xindex>
  // CHECK-NEXT: = arith.bitcast %arg2 : f32 to i32
  %15 = arith.bitcast %f : f32 to i32
  // CHECK-NEXT: = arith.cmpi ult, %arg1, %arg1 : index
  %16 = arith.cmpi "ult", %n, %n : index
  // CHECK-NEXT: = arith.cmpf true, %arg3, %arg3 fastmath<nnan> : tensor<?xf32>
  %17 = arith.cmpf true, %t, %t fastmath<nnan> : tensor<?xf32>
  // CHECK-NEXT: = arith.select %arg6, %arg5, %arg5 : memref<2xi32>
  %18 = arith.select %b, %m, %m : memref<2xi32>
  // CHECK-NEXT: = arith.select %arg7, %arg3, %arg3 : tensor<?xi1>, tensor<?xf32>
  %19 = arith.select %mask, %t, %t : tensor<?xi1>, tensor<?xf32>
  return
}

// CHECK-LABEL: func.func @scaling(
func.func @scaling(%a: f32, %h: f16, %s: f8E8M0FNU) {
  // CHECK-NEXT: %{{.*}} = arith.scaling_extf %{{.*}}, %{{.*}} fastmath<nnan> : f16, f8E8M0FNU to f32
  %0 = arith.scaling_extf %h, %s fastmath<nnan> : f16, f8E8M0FNU to f32
  // CHECK-NEXT: %{{.*}} = arith.scaling_truncf %{{.*}}, %{{.*}} upward : f32, f8E8M0FNU to f16
  %1 = arith.scaling_truncf %a, %s upward : f32, f8E8M0FNU to f16
  return
}
