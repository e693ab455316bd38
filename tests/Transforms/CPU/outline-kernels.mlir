// REQUIRES: pyopt
// RUN: pyopt %s --outline-kernels --check-semantics | FileCheck %s

// Two nests differ only in their buffers, so LLVM compiles one function for both.
// CHECK:       func.func private @[[KERNEL:layers_kernel[0-9]*]](
// CHECK:         vector.outerproduct
// CHECK-NOT:   func.func private
// CHECK:       func.func @layers(
// CHECK:         call @[[KERNEL]](
// CHECK-NEXT:    call @[[KERNEL]](
// CHECK-NEXT:    return
func.func @layers(%a: memref<3x4xf32>, %b: memref<3x4xf32>, %c: memref<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %row = vector.load %a[%i, %c0] : memref<3x4xf32>, vector<4xf32>
    %square = vector.outerproduct %row, %row : vector<4xf32>, vector<4xf32>
    vector.transfer_write %square, %c[%c0, %c0] : vector<4x4xf32>, memref<4x4xf32>
  }
  scf.for %i = %c0 to %c3 step %c1 {
    %row = vector.load %b[%i, %c0] : memref<3x4xf32>, vector<4xf32>
    %square = vector.outerproduct %row, %row : vector<4xf32>, vector<4xf32>
    vector.transfer_write %square, %c[%c0, %c0] : vector<4x4xf32>, memref<4x4xf32>
  }
  return
}

// CHECK:       func.func private @[[ADD:sums_kernel[0-9]*]](
// CHECK-SAME:    pyopt.kernel = {bytes = 32 : i64, flops = 4 : i64, ops = "add"
// CHECK-NEXT:    linalg.add
// CHECK:       func.func @sums(
// CHECK-NEXT:    call @[[ADD]](
// CHECK-NEXT:    call @[[ADD]](
func.func @sums(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.add ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.add ins(%b, %b : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
