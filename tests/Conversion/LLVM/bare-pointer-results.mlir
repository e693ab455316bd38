// REQUIRES: pyopt
// RUN: pyopt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s
// RUN: pyopt %s --finalize-memref-to-llvm --convert-func-to-llvm=use-bare-ptr-memref-call-conv \
// RUN:   | FileCheck %s

// A caller finds the elements at the address that it is given: member 1 of the descriptor.
// Member 0 serves where it is known to be the same.

memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]>

// CHECK-LABEL: llvm.func @aligned
// CHECK: %[[ADDRESS:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK-NEXT: llvm.return %[[ADDRESS]]
func.func @aligned() -> memref<2xf32> {
  %new = memref.alloc() {alignment = 64} : memref<2xf32>
  return %new : memref<2xf32>
}

// CHECK-LABEL: llvm.func @global
// CHECK: %[[ADDRESS:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK-NEXT: llvm.return %[[ADDRESS]]
func.func @global() -> memref<2xf32> {
  %table = memref.get_global @table : memref<2xf32>
  return %table : memref<2xf32>
}

// CHECK-LABEL: llvm.func @plain
// CHECK: %[[ADDRESS:.*]] = llvm.extractvalue %{{.*}}[0]
// CHECK-NEXT: llvm.return %[[ADDRESS]]
func.func @plain() -> memref<2xf32> {
  %new = memref.alloc() : memref<2xf32>
  return %new : memref<2xf32>
}

// CHECK-LABEL: llvm.func @argument
// CHECK: %[[ADDRESS:.*]] = llvm.extractvalue %{{.*}}[0]
// CHECK-NEXT: llvm.return %[[ADDRESS]]
func.func @argument(%given: memref<2xf32>) -> memref<2xf32> {
  return %given : memref<2xf32>
}

// CHECK-LABEL: llvm.func @result
// CHECK: %[[ADDRESS:.*]] = llvm.extractvalue %{{.*}}[0]
// CHECK-NEXT: llvm.return %[[ADDRESS]]
func.func @result() -> memref<2xf32> {
  %result = call @aligned() : () -> memref<2xf32>
  return %result : memref<2xf32>
}
