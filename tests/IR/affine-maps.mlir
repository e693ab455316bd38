// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect | pyopt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// Constants fold and move to the right.
// CHECK: {a = affine_map<(d0) -> (d0 * 3 + 6, -4, 1, 4)>}
"my.op"() {a = affine_map<(i) -> (2 + 3 * i + 4, 7 floordiv -2, -7 mod 2, 7 ceildiv 2)>} : () -> ()
// CHECK: {a = affine_map<(d0)[s0] -> (d0 + s0, d0, 0)>}
"my.op"() {a = affine_map<(i)[n] -> (n + i, 1 * i + 0, n * i * 0)>} : () -> ()

// Like terms merge, and negative ones print as subtractions.
// CHECK: {a = affine_map<(d0, d1) -> (d0 * 3, 0, d0 - d1 * 3, -(d0 + d1))>}
"my.op"() {a = affine_map<(i, j) -> (i + i * 2, i - i, i + j * -3, -(i + j))>} : () -> ()

// Divisions drop what they divide exactly.
// CHECK: {a = affine_map<(d0, d1) -> (d0 * 2 + d1 floordiv 4, d1 mod 4, d0 * 2, d0 mod 2)>}
"my.op"() {a = affine_map<(i, j) -> ((i * 8 + j) floordiv 4, (i * 8 + j) mod 4, (i * 6) ceildiv 3, (i mod 8) mod 2)>} : () -> ()

// A remainder that is spelt out is recognized.
// CHECK: {a = affine_map<(d0)[s0] -> (d0 mod 4, d0 mod s0)>}
"my.op"() {a = affine_map<(i)[n] -> (i - (i floordiv 4) * 4, i - (i floordiv n) * n)>} : () -> ()

// A constraint compares with zero.
// CHECK: {a = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 mod 2 - 1 == 0)>}
"my.op"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 1)>} : () -> ()
// CHECK: {a = affine_set<(d0) : (0 == 0)>}
"my.op"() {a = affine_set<(i) : ()>} : () -> ()
