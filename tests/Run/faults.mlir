// REQUIRES: pyopt
// RUN: %python %S/Inputs/status.py pyopt-run %s --entry window | FileCheck %s --check-prefix=ONE
// RUN: not pyopt-run %s --same-as %s 2>&1 | FileCheck %s

// ONE: error: 'tensor.extract' op is out of bounds: index 3 in dimension 0, whose size is 3
// ONE: status 1
// CHECK: 'tensor.extract' op is out of bounds
func.func @window(%x: tensor<3xf32>) -> tensor<4xf32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %element = tensor.extract %x[%i] : tensor<3xf32>
    tensor.yield %element : f32
  } : tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: 'linalg.add' op finds size 3 in dimension 0 of operand 1, but its loop has 2
func.func @sizes(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<2xf32> {
  %hidden = tensor.cast %y : tensor<3xf32> to tensor<?xf32>
  %r = linalg.add ins(%x, %hidden : tensor<2xf32>, tensor<?xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK: 'vector.load' op runs past the end of a row, into a gap of the view
func.func @gap(%m: memref<3x2xi32, strided<[4, 1]>>) -> vector<3xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0, %c0] : memref<3x2xi32, strided<[4, 1]>>, vector<3xi32>
  return %r : vector<3xi32>
}

// CHECK: 'arith.divsi' op overflows
func.func @overflow() -> i8 {
  %lowest = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %r = arith.divsi %lowest, %minus_one : i8
  return %r : i8
}

// CHECK: 'scf.if' op depends on an undefined value
func.func @undecided() {
  %poison = ub.poison : i1
  scf.if %poison {
  }
  return
}

// CHECK: 'memref.load' op uses memory that has been freed
func.func @freed() -> f32 {
  %m = memref.alloc() : memref<f32>
  memref.dealloc %m : memref<f32>
  %r = memref.load %m[] : memref<f32>
  return %r : f32
}

memref.global constant @table : memref<f32> = dense<1.0>

// CHECK: 'memref.store' op writes to constant memory
func.func @constant(%x: f32) {
  %m = memref.get_global @table : memref<f32>
  memref.store %x, %m[] : memref<f32>
  return
}

// CHECK: 'memref.copy' op reaches outside an allocation of 4 elements
func.func @reinterpreted(%m: memref<4xf32>, %out: memref<4xf32>) {
  %view = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1]
      : memref<4xf32> to memref<4xf32, strided<[1], offset: 1>>
  memref.copy %view, %out : memref<4xf32, strided<[1], offset: 1>> to memref<4xf32>
  return
}

// CHECK: cannot run 'func.call': calls nest too deeply
func.func @bottomless() {
  func.call @bottomless() : () -> ()
  return
}

// CHECK: cannot run 'arith.constant': the file leaves out the data of the resource '__elided__'
func.func @elided() -> tensor<2xf32> {
  %r = arith.constant dense_resource<__elided__> : tensor<2xf32>
  return %r : tensor<2xf32>
}
