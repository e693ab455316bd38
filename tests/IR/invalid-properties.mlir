// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @wrong_class(%a: f32) {
  // expected-error @+1 {{for op arith.negf: Invalid attribute `fastmath` in property conversion: 1 : i64}}
  %0 = "arith.negf"(%a) <{fastmath = 1}> : (f32) -> f32
  return
}

// -----

func.func @right_class_and_wrong_value() {
  // expected-error @+1 {{'memref.alloc' op attribute 'alignment' failed to satisfy constraint}}
  %0 = "memref.alloc"() <{alignment = 3}> : () -> memref<f32>
  return
}

// -----

func.func @in_a_custom_form() {
  // expected-error @+1 {{custom op 'memref.alloc' 'memref.alloc' op attribute 'alignment' failed}}
  %0 = memref.alloc() {alignment = 3} : memref<f32>
  return
}

// -----

func.func @too_few_segments() {
  // expected-error @+1 {{size mismatch in attribute conversion: 1 vs 2}}
  %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<f32>
  return
}

// -----

func.func @no_segments(%n: index) {
  // expected-error @+1 {{operand count (1) does not match with the total size (0)}}
  %0 = "memref.alloc"(%n) : (index) -> memref<?xf32>
  return
}

// -----

func.func @unknown_case(%a: i8) {
  // expected-error @+1 {{invalid predicate attribute specification: "less"}}
  %0 = arith.cmpi "less", %a, %a : i8
  return
}

// -----

// expected-error @+1 {{attribute '"linalg.fast"' not supported by the linalg dialect}}
func.func private @foreign_attribute() attributes {linalg.fast}

// -----

// expected-error @+1 {{invalid value for 'bufferization.access'}}
func.func private @argument_attribute(tensor<2xf32> {bufferization.access = "often"})

// -----

func.func @manual_deallocation(%a: f32) {
  // expected-error @+1 {{can be used only on ops that have an allocation and/or free side effect}}
  %0 = arith.negf %a {bufferization.manual_deallocation} : f32
  return
}

// -----

func.func @dynamic_size_without_a_value(%a: tensor<4xf32>) {
  // expected-error @+1 {{number of dynamic entries in 'static_sizes' (0 vs 1)}}
  %0 = "tensor.extract_slice"(%a) <{
    operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>,
    static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: 1>
  }> : (tensor<4xf32>) -> tensor<?xf32>
  return
}
