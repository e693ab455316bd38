// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect | pyopt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// Scalars.
// CHECK: {a = i0}
"my.op"() {a = i0} : () -> ()
// CHECK: {a = si4}
"my.op"() {a = si4} : () -> ()
// CHECK: {a = f6E3M2FN}
"my.op"() {a = f6E3M2FN} : () -> ()
// CHECK: {a = none}
"my.op"() {a = none} : () -> ()
// CHECK: {a = complex<i8>}
"my.op"() {a = complex<i8>} : () -> ()

// Shapes. `0xf32` is not a hexadecimal number.
// CHECK: {a = tensor<0xf32>}
"my.op"() {a = tensor<0xf32>} : () -> ()
// CHECK: {a = tensor<4x?xvector<2xi1>>}
"my.op"() {a = tensor< 4 x ? x vector<2xi1> >} : () -> ()
// CHECK: {a = tensor<*xbf16>}
"my.op"() {a = tensor<*xbf16>} : () -> ()
// CHECK: {a = tensor<2xf32, "encoding">}
"my.op"() {a = tensor<2xf32, "encoding">} : () -> ()
// CHECK: {a = vector<2x[4]xindex>}
"my.op"() {a = vector<2x[4]xindex>} : () -> ()
// CHECK: {a = vector<f32>}
"my.op"() {a = vector<f32>} : () -> ()

// The identity layout and memory space 0 are the defaults.
// CHECK: {a = memref<2x3xf32>}
"my.op"() {a = memref<2x3xf32, affine_map<(i, j) -> (i, j)>, 0>} : () -> ()
// CHECK: {a = memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>, 1>}
"my.op"() {a = memref<2x3xf32, affine_map<(i, j) -> (j, i)>, 1>} : () -> ()
// CHECK: {a = memref<?xf32, strided<[?]>>}
"my.op"() {a = memref<?xf32, strided<[?], offset: 0>>} : () -> ()
// CHECK: {a = memref<*xi8, "shared">}
"my.op"() {a = memref<*xi8, "shared">} : () -> ()

// A result needs parentheses only if it has an arrow of its own.
// CHECK: {a = (i1) -> i8}
"my.op"() {a = (i1) -> (i8)} : () -> ()
// CHECK: {a = () -> (() -> ())}
"my.op"() {a = () -> (() -> ())} : () -> ()
// CHECK: {a = tuple<tuple<>, !my.type<[1, 2]>>}
"my.op"() {a = tuple<tuple<>, !my.type<[1, 2]>>} : () -> ()
