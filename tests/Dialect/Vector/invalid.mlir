// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{dimension mismatch (4 vs. 2)}}
  vector.broadcast %row : vector<4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{source rank higher than destination rank}}
  vector.broadcast %m : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  vector.extract %m[2] : vector<4xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute of rank no greater than vector rank}}
  vector.extract %m[0, 0, 0] : f32 from vector<2x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{inferred type(s) 'vector<4xf32>' are incompatible with return type(s) of operation 'vector<2xf32>'}}
  // expected-error @below {{failed to infer returned types}}
  vector.extract %m[0] : vector<2xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%x: f32, %m: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute rank to match the dest vector rank}}
  vector.insert %x, %m[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  vector.extract_strided_slice %row {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{expected strides to be confined to [1, 2)}}
  vector.extract_strided_slice %row {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 5)}}
  vector.insert_strided_slice %row, %m {offsets = [0, 1], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{mask index #1 out of range}}
  vector.shuffle %row, %row [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{rank mismatch}}
  vector.shuffle %row, %m [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{duplicate position index: 0}}
  vector.transpose %m, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{has different number of elements at source (8) and result (9)}}
  vector.shape_cast %m : vector<2x4xf32> to vector<9xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{has different number of scalable dims at source (1) and result (0)}}
  vector.shape_cast %s : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{source/result bitwidth of the minor 1-D vectors must be equal}}
  vector.bitcast %row : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{failed to verify that position is a multiple of the result length.}}
  vector.scalable.extract %s[3] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{unsupported reduction type ''f32'' for kind 'xor'}}
  vector.reduction <xor>, %row : vector<4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  // expected-error @below {{unsupported reduction rank: 2}}
  vector.reduction <add>, %m : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%row: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{destination type 'vector<4xf32>' is incompatible with source type 'vector<2x4xf32>'}}
  vector.multi_reduction <add>, %m, %row [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{expected 1-d vector for operand #1}}
  vector.outerproduct %m, %row : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{invalid accumulator/result vector shape, expected: 'vector<2xf32>'}}
  vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %row, %row : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>, %m: vector<2x4xf32>) {
  // expected-error @below {{invalid contracting dimension map}}
  vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %row, %row : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{expected at least one contracting dimension pair}}
  vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} %row, %row, %row : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  vector.constant_mask [0, 2] : vector<2x4xi1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{must specify an operand for each result vector dimension}}
  vector.create_mask %i : vector<2x4xi1>
  return
}

// -----

func.func @f(%row: vector<4xf32>, %on: vector<4xi1>) {
  // expected-error @below {{expects a MaskableOpInterface within the mask region}}
  vector.mask %on { arith.negf %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %i: index, %on: vector<4xi1>, %buffer: memref<8x8xf32>) {
  // expected-error @below {{expects a 'vector<2xi1>' mask for the maskable operation}}
  vector.mask %on { vector.transfer_read %buffer[%i, %i], %x : memref<8x8xf32>, vector<2xf32> } : vector<4xi1> -> vector<2xf32>
  return
}

// -----

func.func @f(%x: f32, %row: vector<4xf32>, %on: vector<4xi1>) {
  // expected-error @below {{doesn't expect a passthru argument for this maskable operation}}
  vector.mask %on, %x { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%x: f32, %i: index, %buffer: memref<8x8xf32>) {
  // expected-error @below {{requires 2 indices}}
  vector.transfer_read %buffer[%i], %x : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %i: index, %buffer: memref<8x8xf32>) {
  // expected-error @below {{expected a custom permutation_map when rank(source) != rank(destination)}}
  vector.transfer_read %buffer[%i, %i], %x : memref<8x8xf32>, vector<1x1x4xf32>
  return
}

// -----

func.func @f(%x: f32, %i: index, %buffer: memref<8x8xf32>) {
  // expected-error @below {{requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  vector.transfer_read %buffer[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %i: index, %buffer: memref<8x8xf32>) {
  // expected-error @below {{expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0, d1) -> (d1)> vs inBounds of size: 2}}
  vector.transfer_read %buffer[%i, %i], %x {in_bounds = [true, true]} : memref<8x8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %row: vector<4xf32>, %buffer: memref<8x8xf32>) {
  // expected-error @below {{should not have broadcast dimensions}}
  vector.transfer_write %row, %buffer[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, memref<8x8xf32>
  return
}

// -----

func.func @f(%i: index, %strided: memref<8xf32, strided<[2]>>) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  vector.load %strided[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %n: vector<4xi32>, %buffer: memref<8x8xf32>) {
  // expected-error @below {{base and valueToStore element type should match}}
  vector.store %n, %buffer[%i, %i] : memref<8x8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%i: index, %m: vector<2x4xf32>, %on: vector<4xi1>, %buffer: memref<8x8xf32>) {
  // expected-error @below {{expected valueToStore shape to match mask shape}}
  vector.maskedstore %buffer[%i, %i], %on, %m : memref<8x8xf32>, vector<4xi1>, vector<2x4xf32>
  return
}

// -----

func.func @f(%i: index, %m: vector<2x4xf32>, %n: vector<4xi32>, %on: vector<4xi1>, %buffer: memref<8x8xf32>) {
  // expected-error @below {{expected result dim to match indices dim}}
  vector.gather %buffer[%i, %i][%n], %on, %m : memref<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<2x4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%buffer: memref<8x8xf32>) {
  // expected-error @below {{expects concatenated result and operand shapes to be equal: 'memref<4xvector<16xf32>>'}}
  vector.type_cast %buffer : memref<8x8xf32> to memref<4xvector<16xf32>>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %x : f32 str "a"
  return
}
