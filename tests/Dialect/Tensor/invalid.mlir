// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @cast_changes_size(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.cast' op operand type 'tensor<4xf32>' and result type 'tensor<5xf32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @cast_changes_element(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.cast' op operand type 'tensor<4xf32>' and result type 'tensor<?xi32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xi32>
  return
}

// -----

func.func @bitcast_changes_width(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.bitcast' op operand type 'tensor<4xf32>' and result type 'tensor<4xi16>' are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @bitcast_of_index(%t: tensor<4xindex>) {
  // expected-error@+1 {{'tensor.bitcast' op operand #0 must be tensor of signless integer or unsigned integer or signed integer or floating-point values, but got 'tensor<4xindex>'}}
  %0 = tensor.bitcast %t : tensor<4xindex> to tensor<4xi64>
  return
}

// -----

func.func @dim_of_scalar(%t: tensor<f32>, %i: index) {
  // expected-error@+1 {{'tensor.dim' op operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @rank_of_memref(%m: memref<4xf32>) {
  // expected-error@+1 {{custom op 'tensor.rank' invalid kind of type specified}}
  %0 = tensor.rank %m : memref<4xf32>
  return
}

// -----

func.func @empty_lacks_size() {
  // expected-error@+1 {{'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_has_extra_size(%x: f32, %n: index) {
  // expected-error@+1 {{'tensor.splat' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.splat %x[%n] : tensor<4xf32>
  return
}

// -----

func.func @splat_of_other_type(%x: i32) {
  // expected-error@+1 {{'tensor.splat' op failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%x) : (i32) -> tensor<4xf32>
  return
}

// -----

func.func @too_few_elements(%x: f32) {
  // expected-error@+1 {{custom op 'tensor.from_elements' number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @elements_of_other_type(%x: i32) {
  // expected-error@+1 {{'tensor.from_elements' op failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%x) : (i32) -> tensor<1xf32>
  return
}

// -----

func.func @elements_of_dynamic_tensor(%x: f32) {
  // expected-error@+1 {{'tensor.from_elements' op result #0 must be statically shaped tensor of any type values, but got 'tensor<?xf32>'}}
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<?xf32>
  return
}

// -----

func.func @extract_lacks_index(%t: tensor<4x4xf32>, %i: index) {
  // expected-error@+1 {{'tensor.extract' op incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[%i] : tensor<4x4xf32>
  return
}

// -----

func.func @extract_from_memref(%m: memref<4xf32>, %i: index) {
  // expected-error@+1 {{custom op 'tensor.extract' invalid kind of type specified: expected builtin.tensor, but found 'memref<4xf32>'}}
  %0 = tensor.extract %m[%i] : memref<4xf32>
  return
}

// -----

func.func @extract_other_type(%t: tensor<f32>) {
  // expected-error@+1 {{'tensor.extract' op failed to verify that result type matches element type of tensor}}
  %0 = "tensor.extract"(%t) : (tensor<f32>) -> i32
  return
}

// -----

func.func @insert_lacks_index(%t: tensor<4xf32>, %x: f32) {
  // expected-error@+1 {{'tensor.insert' op incorrect number of indices}}
  %0 = tensor.insert %x into %t[] : tensor<4xf32>
  return
}

// -----

func.func @insert_into_scalar(%x: f32) {
  // expected-error@+1 {{custom op 'tensor.insert' invalid kind of type specified: expected builtin.tensor, but found 'f32'}}
  %0 = tensor.insert %x into %x[] : f32
  return
}

// -----

func.func @insert_other_type(%t: tensor<f32>, %x: i32) {
  // expected-error@+1 {{'tensor.insert' op failed to verify that scalar type matches element type of dest}}
  %0 = "tensor.insert"(%x, %t) : (i32, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @concat_nothing() {
  // expected-error@+1 {{'tensor.concat' op requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @concat_ranks(%a: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %a : (tensor<4xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @concat_elements(%a: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op inputs and result element type must match}}
  %0 = tensor.concat dim(0) %a : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @concat_beyond_rank(%a: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %a : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_sizes(%a: tensor<1x2xf32>, %b: tensor<1x3xf32>) {
  // expected-error@+1 {{'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @concat_total(%a: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.concat' op result type 'tensor<9xf32>'does not match inferred shape 'tensor<8xf32>' static sizes}}
  %0 = tensor.concat dim(0) %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32>
  return
}

// -----

func.func @slice_lacks_size(%t: tensor<4x4xf32>) {
  // expected-error@+1 {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0, 0] [2] [1, 1] : tensor<4x4xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_lacks_stride(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected mixed sizes rank to match mixed strides rank (1 vs 0) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0] [2] [] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_lacks_dimension(%t: tensor<4x4xf32>) {
  // expected-error@+1 {{expected 2 offset values, got 1}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4x4xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_negative_offset(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %t[-1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @slice_raises_rank(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2x1xf32>
  return
}

// -----

func.func @slice_other_size(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected type to be 'tensor<2xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @slice_other_element(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----

func.func @slice_starts_outside(%t: tensor<4xf32>) {
  // expected-error@+1 {{offset 0 is out-of-bounds: 4 >= 4}}
  %0 = tensor.extract_slice %t[4] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_ends_outside(%s: tensor<3xf32>, %t: tensor<4xf32>) {
  // expected-error@+1 {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %0 = tensor.insert_slice %s into %t[0] [3] [2] : tensor<3xf32> into tensor<4xf32>
  return
}

// -----

func.func @parallel_insert_alone(%t: tensor<4xf32>) {
  // expected-error@+1 {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @collapse_raises_rank(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected the expanded type, 'tensor<4xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x2xf32>'.}}
  %0 = tensor.collapse_shape %t [[0]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @collapse_empty_group(%t: tensor<4x1xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[0, 1], []] : tensor<4x1xf32> into tensor<4x1xf32>
  return
}

// -----

func.func @collapse_group_count(%t: tensor<2x2xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----

func.func @collapse_lacks_dimension(%t: tensor<2x2xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.}}
  %0 = tensor.collapse_shape %t [[0]] : tensor<2x2xf32> into tensor<2xf32>
  return
}

// -----

func.func @collapse_out_of_order(%t: tensor<2x3x4xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[0, 2], [1]] : tensor<2x3x4xf32> into tensor<8x3xf32>
  return
}

// -----

func.func @collapse_to_static(%t: tensor<?x2xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xf32> into tensor<8xf32>
  return
}

// -----

func.func @collapse_product(%t: tensor<3x2xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<3x2xf32> into tensor<5xf32>
  return
}

// -----

func.func @collapse_element(%t: tensor<3x2xf32>) {
  // expected-error@+1 {{'tensor.collapse_shape' op expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<3x2xf32> into tensor<6xi32>
  return
}

// -----

func.func @collapse_memref(%m: memref<1xf32>) {
  // expected-error@+1 {{custom op 'tensor.collapse_shape' invalid kind of type specified}}
  %0 = tensor.collapse_shape %m [] : memref<1xf32> into tensor<f32>
  return
}

// -----

func.func @expand_lacks_size(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @reshape_element(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  // expected-error@+1 {{'tensor.reshape' op element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xi32>
  return
}

// -----

func.func @reshape_count(%t: tensor<4xf32>, %s: tensor<1xi32>) {
  // expected-error@+1 {{'tensor.reshape' op source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @reshape_unknown_rank(%t: tensor<4xf32>, %s: tensor<?xi32>) {
  // expected-error@+1 {{'tensor.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<?xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @reshape_other_rank(%t: tensor<4xf32>, %s: tensor<2xi32>) {
  // expected-error@+1 {{'tensor.reshape' op length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @reshape_float_sizes(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.reshape' op operand #1 must be 1D tensor of signless integer or index values, but got 'tensor<4xf32>'}}
  %0 = tensor.reshape %t(%t) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @gather_no_dims(%t: tensor<4xf32>, %c: tensor<1xindex>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims must be non-empty}}
  %0 = tensor.gather %t[%c] gather_dims([]) : (tensor<4xf32>, tensor<1xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_too_many_dims(%t: tensor<4xf32>, %c: tensor<2xindex>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims overflow source rank}}
  %0 = tensor.gather %t[%c] gather_dims([0, 1]) : (tensor<4xf32>, tensor<2xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_coordinate_length(%t: tensor<4xf32>, %c: tensor<2xindex>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4xf32>, tensor<2xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_negative_dim(%t: tensor<4xf32>, %c: tensor<1xindex>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims value must be non-negative}}
  %0 = tensor.gather %t[%c] gather_dims([-1]) : (tensor<4xf32>, tensor<1xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_beyond_rank(%t: tensor<4xf32>, %c: tensor<1xindex>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%c] gather_dims([1]) : (tensor<4xf32>, tensor<1xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_out_of_order(%t: tensor<4x4xf32>, %c: tensor<2xindex>) {
  // expected-error@+1 {{'tensor.gather' op gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%c] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<2xindex>) -> tensor<f32>
  return
}

// -----

func.func @gather_result(%t: tensor<4xf32>, %c: tensor<1xindex>) {
  // expected-error@+1 {{'tensor.gather' op result type mismatch: expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>' (got: 'tensor<2xf32>')}}
  %0 = tensor.gather %t[%c] gather_dims([0]) : (tensor<4xf32>, tensor<1xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @gather_float_coordinates(%t: tensor<1xf32>) {
  // expected-error@+1 {{'tensor.gather' op operand #1 must be ranked tensor of signless integer or index values, but got 'tensor<1xf32>'}}
  %0 = tensor.gather %t[%t] gather_dims([0]) : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @scatter_not_unique(%t: tensor<1xf32>, %c: tensor<1xindex>) {
  // expected-error@+1 {{'tensor.scatter' op requires 'unique' attribute to be set}}
  %0 = tensor.scatter %t into %t[%c] scatter_dims([0]) : (tensor<1xf32>, tensor<1xf32>, tensor<1xindex>) -> tensor<1xf32>
  return
}

// -----

func.func @scatter_source(%t: tensor<4xf32>, %c: tensor<1xindex>) {
  // expected-error@+1 {{'tensor.scatter' op source type mismatch: expected 'tensor<1xf32>' or its rank-reduced variant 'tensor<f32>' (got: 'tensor<4xf32>')}}
  %0 = tensor.scatter %t into %t[%c] scatter_dims([0]) unique : (tensor<4xf32>, tensor<4xf32>, tensor<1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @generate_lacks_size(%x: f32) {
  // expected-error@+1 {{'tensor.generate' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @generate_lacks_argument(%x: f32) {
  // expected-error@+1 {{must have one body argument per input dimension}}
  %0 = tensor.generate {
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----

func.func @generate_integer_argument(%x: f32) {
  // expected-error@+1 {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----

func.func @generate_other_type() {
  // expected-error@+1 {{'tensor.generate' op body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xf32>
  return
}

// -----

func.func @generate_lacks_yield() {
  // expected-error@+1 {{'tensor.yield' op requires a single operand}}
  %0 = tensor.generate {
  ^bb0(%i: index):
  } : tensor<4xf32>
  return
}

// -----

func.func @yield_in_function(%x: f32) {
  // expected-error@+1 {{'tensor.yield' op expects parent op to be one of 'tensor.generate, tensor.pad'}}
  tensor.yield %x : f32
  return
}

// -----

func.func @pad_lacks_amount(%t: tensor<4xf32>, %x: f32) {
  // expected-error@+1 {{failed to infer expectedType from sourceType 'tensor<4xf32>', specified resultType is 'tensor<5xf32>'}}
  %0 = tensor.pad %t low[] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @pad_total(%t: tensor<4xf32>, %x: f32) {
  // expected-error@+1 {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @pad_lacks_argument(%t: tensor<4xf32>, %x: f32) {
  // expected-error@+1 {{expected the block to have 1 arguments}}
  %0 = tensor.pad %t low[0] high[1] {
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @pad_integer_argument(%t: tensor<4xf32>, %x: f32) {
  // expected-error@+1 {{'tensor.pad' op expected block argument 1 to be an index}}
  %0 = tensor.pad %t low[0] high[1] {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @pad_other_type(%t: tensor<4xf32>) {
  // expected-error@+1 {{'tensor.pad' op expected yield type to match shape element type}}
  %0 = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xf32> to tensor<5xf32>
  return
}
