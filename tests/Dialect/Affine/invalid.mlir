// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @symbol_given_as_dimension(%i: index) {
  // expected-error@+1 {{dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<()[s0] -> (s0)>(%i)
  return
}

// -----

func.func @two_results(%i: index) {
  // expected-error@+1 {{mapping must produce one value}}
  %0 = "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, 1)>}> : (index) -> index
  return
}

// -----

func.func @missing_operand(%i: index) {
  // expected-error@+1 {{operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(d0, d1) -> (d0, d1)>(%i)
  return
}

// -----

func.func @nothing_to_compare() {
  // expected-error@+1 {{affine map expect at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @too_few_digits(%i: index) {
  // expected-error@+1 {{should return an index for each basis element and up to one extra index}}
  %0 = affine.delinearize_index %i into (2, 3) : index
  return
}

// -----

func.func @empty_radix(%i: index) {
  // expected-error@+1 {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----

func.func @short_basis(%i: index) {
  // expected-error@+1 {{should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%i, %i, %i] by (2) : index
  return
}
