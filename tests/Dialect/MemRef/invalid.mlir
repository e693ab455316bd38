// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 1, expected 2}}
  %0 = memref.alloc(%n) : memref<?x?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{attribute 'alignment' failed to satisfy constraint}}
  %0 = memref.alloc() {alignment = 12} : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{missing dimension operand for result type 'memref<?xf32>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{different element types specified for source memref type}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %i: index) {
  // expected-error @+1 {{incorrect number of indices for load, expected 2 but got 1}}
  %0 = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{store index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[], peek, locality<1>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{with kind 'addi' expects an integer type}}
  %0 = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{requires the same shape for all operands}}
  memref.copy %a, %b : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 24 : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'missing' does not reference a valid global memref}}
  %0 = memref.get_global @missing : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expected result type to be 'memref<2x2xf32, strided<[4, 1], offset: 5>>' or a rank-reduced version. (mismatch of result layout)}}
  %0 = memref.subview %m[1, 1] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{(mismatch of result sizes)}}
  %0 = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %0 = memref.subview %m[0] [3] [2] : memref<4xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @+1 {{is not strided}}
  %0 = memref.subview %m[0] [1] [1] : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[8, 1]>> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{reassociation indices must be contiguous}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @+1 {{collapsed dim size (6) must equal reassociation group size (8)}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<6xf32> into memref<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @+1 {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %s: memref<3xi32>) {
  // expected-error @+1 {{length of shape operand differs from the result's memref rank}}
  %0 = memref.reshape %m(%s) : (memref<6xf32>, memref<3xi32>) -> memref<?x?xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @+1 {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [2] : memref<6xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<64xi8>, %i: index) {
  // expected-error @+1 {{unsupported map for result memref type}}
  %0 = memref.view %m[%i][] : memref<64xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<2x2xf32>) {
  // expected-error @+1 {{expected a permutation map}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{is not equivalent to the canonical transposed input type 'memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @+1 {{should contain only operations with no side effects}}
    %y = memref.load %m[] : memref<f32>
    memref.atomic_yield %y : f32
  }
  return
}

// -----

// expected-error @+1 {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

// expected-error @+1 {{type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @g : memref<?xf32>

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %t: memref<i32>, %i: index) {
  // expected-error @+1 {{expected two stride related operands}}
  memref.dma_start %a[%i, %i], %b[%i], %i, %t[], %i : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %t: memref<i32>, %i: index) {
  // expected-error @+1 {{expected source indices to be of index type}}
  memref.dma_start %a[%i], %b[%i], %i, %t[] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %t: memref<i32>, %i: index) {
  // expected-error @+1 {{incorrect number of operands}}
  memref.dma_start %a[%i, %i], %b[%i], %i, %t[%i] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %t: memref<i32>, %i: index) {
  // expected-error @+1 {{expected 0, but got 1}}
  memref.dma_wait %t[%i], %i : memref<i32>
  return
}
