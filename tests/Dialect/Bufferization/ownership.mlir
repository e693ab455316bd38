// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s --check-prefix=SAME
// RUN: pyopt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// SAME-LABEL: func @forms(
//  SAME-NEXT: bufferization.dealloc{{$}}
//  SAME-NEXT: bufferization.dealloc retain (%arg0 : memref<2xf32>)
//  SAME-NEXT: bufferization.clone %arg0 : memref<2xf32> to memref<2xf32>
//  SAME-NEXT: bufferization.dealloc_tensor %arg1 : tensor<2xf32>
// CHECK-LABEL: func @forms(
//  CHECK-NEXT: arith.constant false
//  CHECK-NEXT: bufferization.dealloc_tensor
func.func @forms(%m: memref<2xf32>, %t: tensor<2xf32>) -> i1 {
  bufferization.dealloc
  %0 = bufferization.dealloc retain (%m : memref<2xf32>)
  %1 = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  bufferization.dealloc_tensor %t : tensor<2xf32>
  return %0 : i1
}

// CHECK-LABEL: func @lists(
//  CHECK-NEXT: %0 = arith.ori %arg2, %arg3
//  CHECK-NEXT: %1 = bufferization.dealloc (%arg0 : memref<2xf32>) if (%0) retain (%arg1 : memref<2xf32>)
//  CHECK-NEXT: return %1, %1
func.func @lists(%m: memref<2xf32>, %n: memref<2xf32>, %a: i1, %b: i1) -> (i1, i1) {
  %false = arith.constant false
  %unused = memref.alloc() : memref<2xf32>
  %base:4 = memref.extract_strided_metadata %unused : memref<2xf32> -> memref<f32>, index, index, index
  %0:2 = bufferization.dealloc (%m, %m, %n, %base#0 : memref<2xf32>, memref<2xf32>, memref<2xf32>, memref<f32>)
      if (%a, %b, %false, %a) retain (%n, %n : memref<2xf32>, memref<2xf32>)
  return %0#0, %0#1 : i1, i1
}

// CHECK-LABEL: func @moved(
//  CHECK-NEXT: return %arg0
func.func @moved(%m: memref<2xf32>) -> memref<2xf32> {
  %0 = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  return %0 : memref<2xf32>
}

// -----

func.func @conditions(%m: memref<2xf32>, %c: i1) {
  // expected-error@+1 {{must have the same number of conditions as memrefs to deallocate}}
  bufferization.dealloc (%m : memref<2xf32>) if (%c, %c)
  return
}
