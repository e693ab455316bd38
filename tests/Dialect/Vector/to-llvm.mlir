// RUN: pyopt %s --convert-vector-to-llvm=vector-contract-lowering=outerproduct | FileCheck %s

// CHECK: llvm.mlir.global private constant @vector_print_str(dense<[104, 105, 0]> : tensor<3xi8>)

// CHECK-LABEL: @product
// CHECK-COUNT-4: llvm.intr.fmuladd({{.*}}) : (vector<8xf32>, vector<8xf32>, vector<8xf32>) -> vector<8xf32>
// CHECK-NOT:     fmuladd
func.func @product(%a: vector<2x2xf32>, %b: vector<2x8xf32>, %c: vector<2x8xf32>) -> vector<2x8xf32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x2xf32>, vector<2x8xf32> into vector<2x8xf32>
  return %r : vector<2x8xf32>
}

// CHECK-LABEL: @transfers
// CHECK:         %[[ROW:.*]] = llvm.load %{{.*}} {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
// CHECK:         %[[ON:.*]] = arith.cmpi sgt, %{{.*}}, %cst : vector<4xi32>
// CHECK:         llvm.intr.masked.store %[[ROW]], %{{.*}}, %[[ON]] {alignment = 4 : i32}
func.func @transfers(%m: memref<?xf32>, %i: index, %j: index, %x: f32) {
  %v = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %v, %m[%j] : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: @lanes_in_memory
// CHECK:         "llvm.intr.masked.expandload"({{.*}}) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}]}>
// CHECK:         "llvm.intr.masked.compressstore"
// CHECK:         llvm.getelementptr {{.*}} -> vector<4x!llvm.ptr>, f32
// CHECK-NEXT:    llvm.intr.masked.scatter
func.func @lanes_in_memory(%m: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) {
  %r = vector.expandload %m[%i], %on, %v {alignment = 8} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %on, %r : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%i][%at], %on, %r : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// CHECK-LABEL: @reductions
// CHECK:         %[[START:.*]] = llvm.mlir.constant(127 : i8)
// CHECK:         %[[LEAST:.*]] = "llvm.intr.vp.reduce.smin"(%[[START]], %arg0, %arg1, %{{.*}})
// CHECK-NEXT:    %[[MOST:.*]] = "llvm.intr.vector.reduce.umax"(%arg0)
// CHECK-NEXT:    llvm.icmp "uge" %[[LEAST]], %[[MOST]]
func.func @reductions(%v: vector<4xi8>, %on: vector<4xi1>) -> i8 {
  %least = vector.mask %on { vector.reduction <minsi>, %v : vector<4xi8> into i8 } : vector<4xi1> -> i8
  %r = vector.reduction <maxui>, %v, %least : vector<4xi8> into i8
  return %r : i8
}

// CHECK-LABEL: @print
// CHECK:         llvm.bitcast %arg0 : f16 to i16
// CHECK-NEXT:    llvm.call @printF16
// CHECK-NEXT:    llvm.call @printComma()
// CHECK-NEXT:    arith.extui %arg1 : i1 to i64
// CHECK-NEXT:    llvm.call @printI64
// CHECK-NEXT:    llvm.call @printNewline()
// CHECK:         llvm.call @printString
// CHECK-NEXT:    return
func.func @print(%h: f16, %b: i1) {
  vector.print %h : f16 punctuation <comma>
  vector.print %b : i1
  vector.print str "hi"
  return
}
