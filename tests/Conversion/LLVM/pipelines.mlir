// RUN: pyopt %s --test-lower-to-llvm | FileCheck %s
// RUN: pyopt %s --finalize-memref-to-llvm --lower-affine | FileCheck %s --check-prefix=FOLDED
// RUN: pyopt %s --convert-arith-to-llvm --sccp | FileCheck %s --check-prefix=SCCP
// RUN: pyopt %s --expand-strided-metadata | FileCheck %s --check-prefix=POINTER

// CHECK-LABEL: llvm.func @fill
// CHECK: llvm.cond_br
// CHECK: llvm.store
// CHECK-NOT: unrealized_conversion_cast
// A later conversion folds the llvm ops that an earlier one has left.
// FOLDED: llvm.getelementptr %{{.*}}[4] : (!llvm.ptr) -> !llvm.ptr, f32
func.func @fill(%x: f32) -> memref<4xf32> {
  %m = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  return %m : memref<4xf32>
}

// A constant whose attribute has another type stays where it is.
// SCCP-LABEL: func @address
// SCCP: memref.extract_aligned_pointer_as_index
// SCCP: llvm.mlir.constant(3 : index) : i64
// POINTER: memref.extract_aligned_pointer_as_index %base_buffer
func.func @address(%m: memref<f32>) -> (index, index) {
  %base, %offset = memref.extract_strided_metadata %m : memref<f32> -> memref<f32>, index
  %p = memref.extract_aligned_pointer_as_index %base : memref<f32> -> index
  %c3 = arith.constant 3 : index
  return %p, %c3 : index, index
}
