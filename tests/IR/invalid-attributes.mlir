// RUN: pyopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error@+1 {{integer constant out of range for attribute}}
"my.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error@+1 {{negative integer literal not valid for unsigned integer type}}
"my.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error@+1 {{floating point value not valid for specified type}}
"my.op"() {a = 1.5 : i32} : () -> ()

// -----

// expected-error@+1 {{hexadecimal float constant out of range for type}}
"my.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error@+1 {{duplicate key 'a' in dictionary attribute}}
"my.op"() {a = 1, a = 2} : () -> ()

// -----

// expected-error@+1 {{expected '}' in attribute dictionary}}
"my.op"() {a = 1 b = 2} : () -> ()

// -----

// expected-error@+1 {{expected attribute name}}
"my.op"() {= 1} : () -> ()

// -----

// expected-error@+1 {{expected ',' or ']'}}
"my.op"() {a = [1 2]} : () -> ()

// -----

// expected-error@+1 {{expected integer literal}}
"my.op"() {a = array<i8: 1.5>} : () -> ()

// -----

// expected-error@+1 {{inferred shape of elements literal ([2]) does not match type ([3])}}
"my.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error@+1 {{tensor literal is invalid; ranks are not consistent between elements}}
"my.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----

// expected-error@+1 {{elements literal type must have static shape}}
"my.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error@+1 {{elements hex data size is invalid for provided type: 'tensor<3xi8>'}}
"my.op"() {a = dense<"0x0102"> : tensor<3xi8>} : () -> ()

// -----

// expected-error@+1 {{undefined symbol alias id 'undefined'}}
"my.op"() {a = #undefined} : () -> ()

// -----

// expected-error@+1 {{invalid tensor element type}}
"my.op"() {a = tensor<2xnone>} : () -> ()

// -----

// expected-error@+1 {{vector types must have positive constant sizes but got 0}}
"my.op"() {a = vector<0xf32>} : () -> ()

// -----

// expected-error@+1 {{expected '>' in tuple type}}
"my.op"() {a = tuple<i1 i1>} : () -> ()

// -----

// expected-error@+1 {{expected the number of strides to match the rank}}
"my.op"() {a = memref<2xf32, strided<[1, 1]>>} : () -> ()

// -----

// expected-error@+1 {{multiple memory spaces specified in memref type}}
"my.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error@+1 {{invalid element type for complex}}
"my.op"() {a = complex<index>} : () -> ()

// -----

// expected-error@+1 {{redefinition of identifier 'i'}}
"my.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error@+1 {{use of undeclared identifier}}
"my.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error@+1 {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"my.op"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

// expected-error@+1 {{expected ')' in affine map range}}
"my.op"() {a = affine_map<(i) -> (i i)>} : () -> ()
