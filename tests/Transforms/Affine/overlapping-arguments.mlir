// REQUIRES: pyopt
// RUN: pyopt %s --split-input-file --affine-parallelize | FileCheck %s
// RUN: pyopt %s --split-input-file --affine-loop-invariant-code-motion \
// RUN:   | FileCheck %s --check-prefix=HOIST

// CHECK-LABEL: @apart
// CHECK: affine.parallel
// HOIST-LABEL: @apart
// HOIST-NEXT: affine.load
func.func @apart(%a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %a[1] : memref<4xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  return
}
func.func @passes_on(%a: memref<4xi32>, %b: memref<4xi32>) {
  %new = memref.alloc() : memref<4xi32>
  call @apart(%a, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  call @apart(%new, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}

// -----

// CHECK-LABEL: @through_another_function
// CHECK-NOT: affine.parallel
// HOIST-LABEL: @through_another_function
// HOIST-NEXT: affine.for
func.func @through_another_function(%a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %a[1] : memref<4xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  return
}
memref.global @g : memref<4xi32>
func.func @main() {
  %a = memref.get_global @g : memref<4xi32>
  %b = memref.get_global @g : memref<4xi32>
  call @middle(%a, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}
func.func private @middle(%a: memref<4xi32>, %b: memref<4xi32>) {
  call @through_another_function(%b, %a) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}

// -----

// CHECK-LABEL: @address_taken
// CHECK-NOT: affine.parallel
func.func @address_taken(%a: memref<4xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %a[1] : memref<4xi32>
    affine.store %x, %b[%i] : memref<4xi32>
  }
  return
}
func.func @main(%m: memref<4xi32>) {
  %f = func.constant @address_taken : (memref<4xi32>, memref<4xi32>) -> ()
  call_indirect %f(%m, %m) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}

// -----

// With a stride of 0, every iteration adds to the same element.
// CHECK-LABEL: @repeated_elements
// CHECK-NOT: affine.parallel
func.func private @repeated_elements(%m: memref<4xi32, strided<[?]>>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xi32, strided<[?]>>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<4xi32, strided<[?]>>
  }
  return
}
func.func @main(%m: memref<4xi32>, %stride: index) {
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%stride]
      : memref<4xi32> to memref<4xi32, strided<[?]>>
  call @repeated_elements(%view) : (memref<4xi32, strided<[?]>>) -> ()
  return
}
