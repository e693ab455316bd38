// RUN: pyopt %s --convert-math-to-libm \
// RUN:   --finalize-memref-to-llvm="use-aligned-alloc use-generic-functions index-bitwidth=32" \
// RUN:   --convert-func-to-llvm="use-bare-ptr-memref-call-conv index-bitwidth=32" | FileCheck %s
// RUN: pyopt %s --llvm-request-c-wrappers --convert-to-llvm=filter-dialects=func \
// RUN:   | FileCheck %s --check-prefix=SEAMS

// CHECK-DAG: llvm.func @_mlir_memref_to_llvm_aligned_alloc(i32, i32) -> !llvm.ptr
// CHECK-DAG: llvm.func @erff(f32) -> f32 attributes {memory_effects =
// CHECK: llvm.func @f(%arg0: !llvm.ptr, %arg1: i32) -> !llvm.ptr
// CHECK: arith.extf
// CHECK: llvm.call @erff
// CHECK: arith.truncf

// SEAMS: llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64,
// SEAMS: %[[I:.*]] = builtin.unrealized_conversion_cast %arg5 : i64 to index
// SEAMS: memref.load %{{.*}}[%[[I]]]
// SEAMS: llvm.func @_mlir_ciface_f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64)
func.func @f(%m: memref<4xf16>, %i: index) -> memref<4xf16> {
  %x = memref.load %m[%i] : memref<4xf16>
  %y = math.erf %x : f16
  %new = memref.alloc() : memref<4xf16>
  memref.store %y, %new[%i] : memref<4xf16>
  return %new : memref<4xf16>
}
