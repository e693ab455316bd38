// REQUIRES: pyopt
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries --explain -o %t 2>&1 | FileCheck %s
// RUN: not pyopt-run %t --check-leaks 2>&1 | FileCheck %s --check-prefix=LEAKS
// RUN: pyopt %t --buffer-deallocation-pipeline | pyopt-run - --check-leaks | FileCheck %s --check-prefix=FREED

// LEAKS: error: 'memref.alloc' op allocates memory that is never freed
// LEAKS: error: 'memref.alloc' op allocates memory that is never freed (2 times)
// FREED: result 0: f32

func.func @main(%t: tensor<2xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %table = arith.constant dense<1.0> : tensor<2xf32>
  // CHECK: remark: operand #1 of 'tensor.insert' (tensor<2xf32>) is copied: its buffer is read-only
  // CHECK: note: the buffer is that of result #0 of 'arith.constant'
  %0 = tensor.insert %x into %table[%c0] : tensor<2xf32>
  // CHECK: remark: operand #1 of 'linalg.fill' (tensor<2xf32>) gets a new buffer: iterations that run at once would share its buffer
  // CHECK: note: the buffer comes from outside this 'scf.forall'
  scf.forall (%i) in (2) {
    %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
    %2 = tensor.extract %1[%i] : tensor<2xf32>
  }
  // CHECK: remark: operand #0 of 'tensor.extract_slice' (tensor<2xf32>) is copied: a write would spoil a later read
  // CHECK: note: 'tensor.insert' would overwrite the buffer, through operand #1
  // CHECK: note: 'tensor.extract' needs the old contents, through operand #0
  %3 = tensor.extract_slice %t[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  %4 = tensor.insert %x into %3[%c0] : tensor<1xf32>
  %5 = tensor.extract %t[%c0] : tensor<2xf32>
  return %5 : f32
}
// CHECK: choices explained: 3
