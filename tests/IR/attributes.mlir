// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect | pyopt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// A signless integer takes either reading of its bits, and prints as signed.
// CHECK: {a = -56 : i8}
"my.op"() {a = 200 : i8} : () -> ()
// CHECK: {a = 200 : ui8}
"my.op"() {a = 200 : ui8} : () -> ()
// CHECK: {a = 255 : i16}
"my.op"() {a = 0xFF : i16} : () -> ()
// CHECK: {a = true}
"my.op"() {a = 1 : i1} : () -> ()
// CHECK: {a = -170141183460469231731687303715884105728 : i128}
"my.op"() {a = -170141183460469231731687303715884105728 : i128} : () -> ()
// CHECK: {a = 7 : i64}
"my.op"() {a = 7} : () -> ()

// A float has six digits if they are enough, else all of them, else its bits.
// CHECK: {a = 1.000000e-01 : f32}
"my.op"() {a = 0.1 : f32} : () -> ()
// CHECK: {a = 0.123456791 : f32}
"my.op"() {a = 0.123456789 : f32} : () -> ()
// CHECK: {a = 0x419D6F3454000000 : f64}
"my.op"() {a = 123456789.0 : f64} : () -> ()
// CHECK: {a = -0.000000e+00 : f16}
"my.op"() {a = -0.0 : f16} : () -> ()
// CHECK: {a = 0x7FC0 : bf16}
"my.op"() {a = 0x7FC0 : bf16} : () -> ()
// CHECK: {a = 0x7C00 : f16}
"my.op"() {a = 1.0e10 : f16} : () -> ()
// CHECK: {a = 3.125000e-01 : f8E4M3FN}
"my.op"() {a = 0.3 : f8E4M3FN} : () -> ()
// CHECK: {a = 0.100000000000000005551 : f80}
"my.op"() {a = 0.1 : f80} : () -> ()

// Strings and symbols.
// CHECK: {a = "tab\09\22quoted\22 \C3\A9"}
"my.op"() {a = "tab\t\"quoted\" \C3\A9"} : () -> ()
// CHECK: {a = @plain::@"not plain"}
"my.op"() {a = @"plain"::@"not plain"} : () -> ()

// Inside an array, the default types are left out.
// CHECK: {a = [1, 2 : i32, 1.500000e+00, unit]}
"my.op"() {a = [1 : i64, 2 : i32, 1.5 : f64, unit]} : () -> ()
// CHECK: {a = array<i1: true, false>}
"my.op"() {a = array<i1: true, false>} : () -> ()
// CHECK: {a = array<f32: 1.500000e+00, 0x7F800000>}
"my.op"() {a = array<f32: 1.5, 0x7F800000>} : () -> ()
// CHECK: {a = array<i64>}
"my.op"() {a = array<i64>} : () -> ()

// Equal elements become a splat.
// CHECK: {a = dense<7> : tensor<2x2xi8>}
"my.op"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi8>} : () -> ()
// CHECK: {a = dense<{{\[}}[1, 2], [3, 4]]> : tensor<2x2xindex>}
"my.op"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xindex>} : () -> ()
// CHECK: {a = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}
"my.op"() {a = dense<"0x0000803F00000040"> : tensor<2xf32>} : () -> ()
// CHECK: {a = dense<(1.000000e+00,-1.000000e+00)> : tensor<3xcomplex<f32>>}
"my.op"() {a = dense<(1.0, -1.0)> : tensor<3xcomplex<f32>>} : () -> ()
// CHECK: {a = dense<> : tensor<0x2xi32>}
"my.op"() {a = dense<> : tensor<0x2xi32>} : () -> ()
// CHECK: {a = dense<["a", "b"]> : tensor<2x!my.string>}
"my.op"() {a = dense<["a", "b"]> : tensor<2x!my.string>} : () -> ()
// CHECK: {a = sparse<{{\[}}[0, 1], [2, 2]], [5, 6]> : tensor<3x3xi16>}
"my.op"() {a = sparse<[[0, 1], [2, 2]], [5, 6]> : tensor<3x3xi16>} : () -> ()

// Other dialects' attributes are kept as written.
// CHECK: {a = #my.unit<"a > b", [1,2]>}
"my.op"() {a = #my.unit<"a > b", [1,2]>} : () -> ()
// CHECK: {a = #my<"not a name">}
"my.op"() {a = #my<"not a name">} : () -> ()
