func.func @refined() -> tensor<2xi8> {
  %r = arith.constant dense<1> : tensor<2xi8>
  return %r : tensor<2xi8>
}

func.func @forgotten() -> tensor<2xi8> {
  %r = tensor.empty() : tensor<2xi8>
  return %r : tensor<2xi8>
}

func.func @rounded() -> f32 {
  %r = arith.constant 1.0001 : f32
  return %r : f32
}

func.func @stores(%m: memref<f32>, %x: f32) {
  return
}

func.func @sizes(%x: tensor<?x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %r = tensor.dim %x, %c1 : tensor<?x?xf32>
  return %r : index
}

func.func @asserts() {
  return
}

func.func @faults() -> i8 {
  %zero = arith.constant 0 : i8
  %r = arith.divsi %zero, %zero : i8
  return %r : i8
}

func.func @opaque() {
  "my.op"() : () -> ()
  return
}

func.func @retyped(%x: i16) {
  return
}

func.func private @endless() {
  return
}
